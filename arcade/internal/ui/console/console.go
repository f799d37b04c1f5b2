// Package console is the screen where moderators work.
package console

import (
	"cmp"
	"context"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/service/moderation"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/scene"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

const (
	pageSize     = 10
	previewSpeed = 4
)

// console is where moderators work: a page of rows, and the file on the selected one.
type console struct {
	tui.Page
	widget.Table
	session    *session.Session
	service    *moderation.Service
	openReplay func(db.GameID)

	tab    int
	filter string
	// starts holds where each page after the first begins.
	starts []int64
	rows   []row
	more   bool

	file file
	// preview plays the selected run, if it has a recording, on previewBoard.
	preview      game.Playback
	previewBoard scene.Board
	// undoable is what was done in this console, the latest last. Only jobs touch it, and they run in turn.
	undoable []moderation.LogEntry
}

// file is what has been looked up on a row.
type file struct {
	about     row
	findings  []wording.Finding
	sanctions identity.Sanctions
}

// New returns a console for a session, on its first tab.
func New(page tui.Page, s *session.Session, service *moderation.Service, openReplay func(db.GameID)) tui.Screen {
	return &console{Page: page, session: s, service: service, openReplay: openReplay}
}

func (c *console) Activity() presence.Activity { return presence.Moderating }

func (c *console) Advance() (due time.Time) {
	if c.preview.Recording != nil {
		_, due = c.preview.Next(c.Now, game.Size{})
	}
	return due
}

// RefusesPastes is true, or a pasted name that starts with b would ban somebody.
func (c *console) RefusesPastes() bool { return true }

func (c *console) MinSize() term.Size {
	return term.Size{Width: term.DefaultSize.Width, Height: term.DefaultSize.Height - 1}
}

// Refresh leaves the list of who is online alone: asking for it is itself a change to the database.
func (c *console) Refresh() {
	if !c.session.Self().Role.Moderates() {
		c.clear()
		c.ShowError("you are no longer a moderator")
	} else if !c.onOnline() {
		c.reload()
	}
}

func (c *console) reload() {
	shown, q := c.tab, query{filter: c.filter, limit: pageSize + 1}
	if len(c.starts) > 0 {
		q.before = c.starts[len(c.starts)-1]
	}
	load := func(ctx context.Context) ([]row, error) { return tabs[shown].load(ctx, c.service, c.session.Actor, q) }
	tui.Fetch(c.UI, tui.ForPage, load, func(rows []row) {
		if shown == c.tab {
			c.showRows(rows)
		}
	})
}

// showRows keeps the selection on its row: new ones come in at the top, and
// must not slide under the moderator's finger.
func (c *console) showRows(rows []row) {
	was, hadRow := c.current()
	c.rows, c.more = rows[:min(len(rows), pageSize)], len(rows) > pageSize
	place := slices.IndexFunc(c.rows, func(r row) bool { return c.isSameRow(was, r) })
	switch {
	case len(rows) == 0 && len(c.starts) > 0: // the page has been worked through
		c.turnPage(-1)
		return
	case hadRow && place >= 0:
		c.Selected = place
	case hadRow && c.more && !c.onOnline() && was.id < c.rows[pageSize-1].id: // pushed off the page
		c.rows = []row{was}
		c.Selected = 0
		c.starts = append(c.starts, was.id+1)
		c.reload()
		return
	}
	c.Clamp(len(c.rows))
	c.openFile()
}

// isSameRow recognises a row after a reload. It cannot go by the ID of a group, an appeal, a match or a visitor,
// which is only its place in the list.
func (c *console) isSameRow(was, r row) bool {
	switch {
	case was.group != nil:
		return r.group != nil && r.group.Address == was.group.Address && r.group.Held == was.group.Held
	case was.appeal != 0 || !was.game.IsZero():
		return r.appeal == was.appeal && r.game == was.game && r.player == was.player
	}
	return r.player == was.player && (r.id == was.id || c.onOnline())
}

func (c *console) onOnline() bool { return tabs[c.tab].name == "Online" }

func (c *console) current() (row, bool) {
	if c.Selected >= len(c.rows) {
		return row{}, false
	}
	return c.rows[c.Selected], true
}

func (c *console) openFile() {
	r, _ := c.current()
	if r.game.Run != c.file.about.game.Run || r.game.Run == 0 {
		c.preview.Recording = nil
	}
	switch {
	case r.game.Run != 0:
		c.openRunFile(r)
	case r.player != "":
		c.openPlayerFile(r)
	default:
		c.file = file{about: r, findings: r.notes}
	}
}

func (c *console) openRunFile(r row) {
	load := func(ctx context.Context) (moderation.RunFile, error) {
		return c.service.RunFile(ctx, c.session.Actor, r.game.Run)
	}
	tui.Fetch(c.UI, tui.ForDetail, load, func(f moderation.RunFile) {
		c.file = file{r, wording.RunFindings(f), f.History.Sanctions}
		if now, _ := c.current(); now.game.Run == r.game.Run && c.preview.Recording == nil {
			recording, _ := f.Replay.Recording() // The findings say what is wrong with one that has none.
			c.preview = game.Playback{Recording: recording, Speed: previewSpeed}
		}
	})
}

func (c *console) openPlayerFile(r row) {
	load := func(ctx context.Context) (moderation.PlayerFile, error) {
		return c.service.PlayerFile(ctx, c.session.Actor, r.player)
	}
	show := func(f moderation.PlayerFile) {
		f.Appeals = slices.DeleteFunc(f.Appeals, func(a db.Appeal) bool { return r.appeal != 0 && a.ID != r.appeal })
		c.file = file{r, wording.PlayerFindings(f), f.Sanctions}
	}
	// Someone online may never have been stored.
	tui.FetchOr(c.UI, tui.ForDetail, load, show, func(string) { c.file = file{about: r, findings: r.notes} })
}

// clear takes the rows and the file off the screen.
func (c *console) clear() {
	c.rows = nil
	c.file = file{}
	c.preview.Recording = nil
}

// restart goes to the top of the first page.
func (c *console) restart() {
	c.clear()
	c.starts = nil
	c.more = false
	c.Selected = 0
	c.reload()
	c.HoldPaint()
}

func (c *console) turnPage(step int) {
	switch {
	case step > 0 && c.more && len(c.rows) > 0:
		c.starts = append(c.starts, c.rows[len(c.rows)-1].id)
		c.Selected = 0
	case step < 0 && len(c.starts) > 0:
		c.starts = c.starts[:len(c.starts)-1]
		c.Selected = pageSize - 1
	default:
		return
	}
	c.rows = nil
	c.reload()
	c.HoldPaint()
}

// Letters are commands here, so only the arrows, j and k move.
func (c *console) Key(key term.Key) {
	if key.Char == '/' { // on a Hebrew keyboard it is in the place of q
		key.Code = '/'
	}
	switch code := key.Code; code {
	case term.Escape, 'q':
		c.Back()
	case term.Up, 'k':
		c.step(-1)
	case term.Down, 'j':
		c.step(+1)
	case term.PageUp, 'p':
		c.turnPage(-1)
	case term.PageDown, 'n':
		c.turnPage(+1)
	case term.Left, term.Right, term.Tab:
		c.tab = widget.Cycle(c.tab, cmp.Or(c.Steering.Sideways(key), 1), len(tabs))
		c.filter = ""
		c.restart()
	case '/':
		c.askFilter()
	case 'u':
		tui.Fetch(c.UI, tui.ForAction, c.undoLatest, c.confirm)
	default:
		if r, found := c.current(); found {
			c.actOn(r, code)
		}
	}
}

func (c *console) askFilter() {
	help := tabs[c.tab].filterHelp + " Empty shows all."
	c.Ask(&widget.Prompt{Title: "Filter", Help: help, Limit: 80, Submit: func(p *widget.Prompt, text string) {
		p.Accept()
		c.filter = text
		c.restart()
	}})
}

func (c *console) step(by int) {
	if next := c.Selected + by; next < 0 || next >= len(c.rows) {
		c.turnPage(by)
		return
	}
	c.Selected += by
	c.openFile()
	c.HoldPaint()
}
