package groups

import (
	"context"
	"strconv"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

// longestInvitation lets a whole one be pasted in place of its code.
const longestInvitation = 400

var listColumns = []widget.Column{
	widget.TextColumn("GROUP", 18), widget.NumberColumn("MEMBERS", 7), widget.NameColumn("OWNER", db.MaxMemberName),
}

// list has a row for each of the visitor's groups, and then one for each way to get another.
type list struct {
	tui.Page
	widget.Table
	area   *Area
	groups []db.Group
}

// listRow is a row of the list. Its group is zero for a way to get another.
type listRow struct {
	widget.Row
	group db.Group
	about string
	open  func()
}

func (l *list) Refresh() {
	load := func(ctx context.Context) ([]db.Group, error) { return l.area.Groups.Mine(ctx, l.area.Session.Actor) }
	tui.Fetch(l.UI, tui.ForPage, load, func(mine []db.Group) {
		l.groups = mine
		l.Clamp(len(l.rows()))
	})
}

func (l *list) rows() (rows []listRow) {
	for _, group := range l.groups {
		row := listRow{
			Row:   widget.Cells(group.Name, strconv.Itoa(group.Members), group.Owner),
			group: group,
			about: "This week's table of the daily maze.",
			open:  func() { l.area.openTable(group.Name) },
		}
		if group.ClosedFor != "" {
			row.Row = widget.Cells(group.Name, "closed", "").In(widget.Dim)
			row.about = widget.Capitalised(wording.Closure(group))
			row.open = func() {}
		}
		rows = append(rows, row)
	}
	return append(rows, listRow{
		Row:   widget.Cells("Make a group", "", "").In(widget.Accent),
		about: "A group has its own leaderboards, and a weekly table of the daily maze. You get a code to pass on.",
		open:  l.askName,
	}, listRow{
		Row:   widget.Cells("Join a group", "", "").In(widget.Accent),
		about: "For this you need a code from the group's owner.",
		open:  l.askCode,
	})
}

func (l *list) Key(key term.Key) {
	rows := l.rows()
	switch chosen := rows[l.Selected]; {
	case widget.IsBack(key.Code):
		l.Back()
	case l.Move(l.Steering.Arrow(key), len(rows)):
	case key.Code == term.Enter:
		chosen.open()
	case key.Code == 'x' && chosen.group.ID != 0:
		l.Confirm(leavingQuestion(chosen.group), func() { l.leave(chosen.group.Name) })
	}
}

func leavingQuestion(group db.Group) string {
	switch {
	case group.Members == 1:
		return "Leave " + group.Name + ", and so end it?"
	case group.Code != "":
		return "Leave " + group.Name + ", and hand it on?"
	}
	return "Leave " + group.Name + "?"
}

func (l *list) askName() {
	l.askFor(l.area.Groups.Create, widget.Prompt{
		Title: "A name for the group",
		Help:  "3 to 16 letters, digits, - and _, starting with a letter.",
		Limit: names.Max,
	})
}

func (l *list) askCode() {
	l.askFor(l.area.Groups.Join, widget.Prompt{
		Title: "The group's code",
		Help:  "It looks like ABCD-EFGH-JKLM. You can paste the whole invitation.",
		Limit: longestInvitation,
	})
}

// askFor shows a prompt, and opens the table of the group that its text leads to.
func (l *list) askFor(enter func(context.Context, identity.Actor, string) (db.Group, error), prompt widget.Prompt) {
	prompt.Submit = func(p *widget.Prompt, text string) {
		call := func(ctx context.Context) (db.Group, error) { return enter(ctx, l.area.Session.Actor, text) }
		tui.FetchOr(l.UI, tui.ForAction, call, func(group db.Group) {
			p.Accept()
			l.Selected = 0
			l.area.openTable(group.Name)
		}, p.Reject)
	}
	l.Ask(&prompt)
}

func (l *list) leave(name string) {
	call := func(ctx context.Context) (db.Group, error) {
		return l.area.Groups.Leave(ctx, l.area.Session.Actor, name)
	}
	tui.Fetch(l.UI, tui.ForAction, call, func(left db.Group) { l.ShowSuccess(wording.LeftGroup(left)) })
}

func (l *list) Draw() {
	const aboutRows = 3
	l.Heading("Groups")
	rows := l.rows()
	columns := l.Narrowed(listColumns, 16, 7, 0)
	if len(l.groups) == 0 {
		columns = []widget.Column{widget.TextColumn("", 18)}
	}
	page := widget.PageList(l.Sheet, aboutRows, columns, rows, func(row listRow) widget.Row { return row.Row }, "")
	l.Table.Draw(l.Sheet, page)
	chosen := rows[l.Selected]
	l.Paragraph(l.Margin()+2, page.Y+min(page.Len, page.Height)+2, widget.Dim(chosen.about))
	switch {
	case chosen.group.ID == 0:
		l.KeyBar(widget.Key("Enter", "choose"), widget.MoveKeys, widget.BackKey)
	case chosen.group.ClosedFor != "":
		l.KeyBar(widget.Key("x", "leave"), widget.MoveKeys, widget.BackKey)
	default:
		l.KeyBar(widget.Key("Enter", "table"), widget.Key("x", "leave"), widget.MoveKeys, widget.BackKey)
	}
}
