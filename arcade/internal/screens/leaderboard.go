package screens

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
	"arcade.example/snake/arcade/internal/tui"
	"arcade.example/snake/arcade/internal/widget"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

const leaderboardRows = 100

var (
	leaderboardColumns = []widget.Column{
		widget.Numbers("RANK", 7), widget.Words("PLAYER", 16), widget.Numbers("SCORE", 5),
		widget.Words("", 18), widget.Words("WHEN, UTC", 16),
	}
	periodNames = []string{"All time", "This week", "Today"}
)

type leaderboard struct {
	tui.Page
	widget.Table
	visit   *presence.Visit
	service interface {
		Top(context.Context, identity.Actor, engine.Mode, db.Period, int) (service.Leaderboard, error)
	}
	openReplay  func(db.RunID)
	openProfile func(name string)

	mode int
	// period is empty for the mode's own.
	period db.Period
	top    service.Leaderboard
}

func (l *leaderboard) Room() term.Size { return widget.TallPage }
func (l *leaderboard) Passive() bool   { return true }

func (l *leaderboard) Refresh() {
	mode, period := engine.Modes()[l.mode], l.period
	tui.Fetch(l.UI, tui.ForPage, func(ctx context.Context) (service.Leaderboard, error) {
		return l.service.Top(ctx, l.visit.Actor, mode, period, leaderboardRows)
	}, func(top service.Leaderboard) { l.top = top })
}

func (l *leaderboard) Key(key term.Key) {
	switch code := key.Code; {
	case widget.IsBack(code):
		l.Back()
	case l.Move(l.Steering.Arrow(key), len(l.top.Entries)):
	case l.Steering.Sideways(key) != 0:
		l.mode, l.period, l.Selected = widget.Cycle(l.mode, l.Steering.Sideways(key), len(engine.Modes())), "", 0
		l.Refresh()
	case code == term.Tab:
		periods := db.Periods()
		shown := slices.Index(periods, cmp.Or(l.period, l.top.Period))
		l.period, l.Selected = periods[widget.Cycle(shown, 1, len(periods))], 0
		l.Refresh()
	case code == term.Enter && l.Selected < len(l.top.Entries):
		l.openReplay(l.top.Entries[l.Selected].Run)
	case code == 'p' && l.Selected < len(l.top.Entries):
		l.openProfile(l.top.Entries[l.Selected].Player)
	}
}

func (l *leaderboard) Draw() {
	l.drawTabs()
	columns := l.Narrowed(leaderboardColumns, 3, min(l.Width-10, 18), 3, max(0, l.Width-29), 0)
	if l.Narrow() {
		columns[0].Title = "#"
	}
	list := widget.PageList(l.Sheet, 2, columns, l.top.Entries, func(e db.Entry) widget.Row { return l.row(e, columns) },
		"No scores here yet. The first apple takes first place.")
	l.Table.Draw(l.Sheet, list)
	l.Rule(l.Height - 4)
	switch y, you := l.Height-3, l.top.You; {
	case you.Rank > 0 && l.Narrow():
		l.Put(0, y, widget.Accent(fmt.Sprintf("You are #%d, with %d", you.Rank, you.Score)))
	case you.Rank > 0:
		l.DrawRow(y, list.End, columns, l.row(you, columns))
		l.Put(l.Margin(), y, widget.Accent("You"))
	case l.visit.Self().Guest:
		l.Paragraph(l.Margin(), y, widget.Dim("Guests are unranked: ssh-keygen, then reconnect"))
	default:
		l.Put(l.Margin(), y, widget.Dim("You are not on this board"))
	}
	l.PutRight(l.Width-l.Margin()-2, l.Height-4, widget.Dim(" "+widget.Counted(l.top.Players, "player")+" "))
	l.KeyBar(widget.Key("Enter", "replay"), widget.Key("p", "profile"), widget.Key("←→", "mode"),
		widget.Key("Tab", "period"), widget.MoveKeys, widget.BackKey)
}

func (l *leaderboard) drawTabs() {
	var modes []string
	for _, mode := range engine.Modes() {
		modes = append(modes, widget.Capitalised(mode))
	}
	x, period := l.Margin(), slices.Index(db.Periods(), l.top.Period)
	l.Rule(2)
	if l.Narrow() { // only the chosen ones fit
		l.Put(0, 0, widget.Accent("LEADERBOARD"))
		l.Put(0, 1, widget.Strong("◄ "+modes[l.mode]+" ►"))
		name := periodNames[max(0, period)]
		l.Put(l.Put(l.Width-len(name)-4, 1, widget.Dim("Tab ")), 1, widget.Strong(name))
		return
	}
	const periodsWidth = 28
	periods := widget.Rect{X: l.Width - l.Margin() - periodsWidth, Y: 2, Width: periodsWidth + l.Margin()}
	end := l.Width
	if l.Wide() {
		x, end, periods.Y = l.Heading("Leaderboard")+2, periods.X, 1
	}
	l.Tabs(widget.Rect{X: x, Y: 1, Width: end - x}, modes, slices.Index(engine.Modes(), l.top.Mode))
	l.Tabs(periods, periodNames, period)
}

func (l *leaderboard) row(e db.Entry, columns []widget.Column) widget.Row {
	rank, style := strconv.Itoa(e.Rank), term.Style{}
	if e.Rank == 1 {
		rank, style = fmt.Sprint("♦ ", rank), term.Style{FG: theme.Gold}
	}
	if e.Player == l.visit.Self().Name {
		style = term.Style{FG: theme.Accent}
	}
	bar := strings.Repeat("▬", max(1, e.Score*columns[3].Width/max(1, l.top.Entries[0].Score)))
	return widget.Row{Cells: []string{rank, e.Player, strconv.Itoa(e.Score), bar, widget.When(e.At)}, Style: style}
}
