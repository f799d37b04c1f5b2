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

// console is where moderators work: a page of rows, with the details of the selected row below it.
type console struct {
	tui.Page
	widget.Table
	session    *session.Session
	service    *moderation.Service
	openReplay func(db.GameID)

	tab    int
	filter string
	// pageStarts holds the query.before of each page from the second to the one on show.
	pageStarts  []int64
	rows        []row
	hasNextPage bool

	details details
	// preview plays the selected run, if it has a recording, on previewBoard.
	preview      game.Playback
	previewBoard scene.Board
	// undoable is what was done in this console, the latest last. It needs no lock, as only
	// background jobs touch it, and a visitor's jobs run one at a time.
	undoable []moderation.LogEntry
}

// details are what has been looked up about a row.
type details struct {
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

// RefusesPastes is true because letters are commands here: a pasted name that starts with b would ban somebody.
func (c *console) RefusesPastes() bool { return true }

func (c *console) MinSize() term.Size {
	return term.Size{Width: term.DefaultSize.Width, Height: term.DefaultSize.Height - 1}
}

// Refresh reloads every tab but Online, which does not come from the database.
func (c *console) Refresh() {
	if !c.session.Self().Role.Moderates() {
		c.clear()
		c.ShowError("you are no longer a moderator")
	} else if !c.showsOnline() {
		c.reload()
	}
}

func (c *console) reload() {
	shown := c.tab
	q := query{filter: c.filter, zone: c.Zone, limit: pageSize + 1} // The extra row shows whether there is a next page.
	if len(c.pageStarts) > 0 {
		q.before = c.pageStarts[len(c.pageStarts)-1]
	}
	load := func(ctx context.Context) ([]row, error) { return tabs[shown].load(ctx, c.service, c.session.Actor, q) }
	tui.Fetch(c.UI, tui.ForPage, load, func(rows []row) {
		if shown == c.tab {
			c.showRows(rows)
		}
	})
}

// showRows keeps the same row selected. New rows come in at the top, and a key must not act on a row
// that the moderator did not choose.
func (c *console) showRows(rows []row) {
	was, hadRow := c.selectedRow()
	c.rows = rows[:min(len(rows), pageSize)]
	c.hasNextPage = len(rows) > pageSize
	place := slices.IndexFunc(c.rows, func(r row) bool { return c.isSameRow(was, r) })
	switch {
	case len(rows) == 0 && len(c.pageStarts) > 0: // Every row of this page has been dealt with.
		c.turnPage(-1)
		return
	case hadRow && place >= 0:
		c.Selected = place
	case hadRow && c.hasNextPage && !c.showsOnline() && was.id < c.rows[pageSize-1].id:
		// New rows have pushed the selected row off the page, so start a page at that row.
		c.rows = []row{was}
		c.Selected = 0
		c.pageStarts = append(c.pageStarts, was.id+1)
		c.reload()
		return
	}
	c.Clamp(len(c.rows))
	c.loadDetails()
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
	return r.player == was.player && (r.id == was.id || c.showsOnline())
}

func (c *console) showsOnline() bool { return tabs[c.tab].name == "Online" }

func (c *console) selectedRow() (row, bool) {
	if c.Selected >= len(c.rows) {
		return row{}, false
	}
	return c.rows[c.Selected], true
}

func (c *console) loadDetails() {
	r, _ := c.selectedRow()
	if r.game.Run != c.details.about.game.Run || r.game.Run == 0 {
		c.preview.Recording = nil
	}
	switch {
	case r.game.Run != 0:
		c.loadRunDetails(r)
	case r.player != "":
		c.loadPlayerDetails(r)
	default:
		c.details = details{about: r, findings: r.notes}
	}
}

func (c *console) loadRunDetails(r row) {
	load := func(ctx context.Context) (moderation.RunFile, error) {
		return c.service.RunFile(ctx, c.session.Actor, r.game.Run)
	}
	tui.Fetch(c.UI, tui.ForDetail, load, func(f moderation.RunFile) {
		c.details = details{about: r, findings: wording.RunFindings(f, c.Zone), sanctions: f.History.Sanctions}
		if selected, _ := c.selectedRow(); selected.game.Run == r.game.Run && c.preview.Recording == nil {
			recording, _ := f.Replay.Recording() // If the record is broken, the findings say so.
			c.preview = game.Playback{Recording: recording, Speed: previewSpeed}
		}
	})
}

func (c *console) loadPlayerDetails(r row) {
	load := func(ctx context.Context) (moderation.PlayerFile, error) {
		return c.service.PlayerFile(ctx, c.session.Actor, r.player)
	}
	show := func(f moderation.PlayerFile) {
		f.Appeals = slices.DeleteFunc(f.Appeals, func(a db.Appeal) bool { return r.appeal != 0 && a.ID != r.appeal })
		c.details = details{about: r, findings: wording.PlayerFindings(f, c.Zone), sanctions: f.Sanctions}
	}
	// A visitor who is online may not be in the database, and then has only the notes of their row.
	tui.FetchOr(c.UI, tui.ForDetail, load, show, func(string) { c.details = details{about: r, findings: r.notes} })
}

// clear takes the rows and the details off the screen.
func (c *console) clear() {
	c.rows = nil
	c.details = details{}
	c.preview.Recording = nil
}

// restart goes to the top of the first page.
func (c *console) restart() {
	c.clear()
	c.pageStarts = nil
	c.hasNextPage = false
	c.Selected = 0
	c.reload()
	c.HoldPaint()
}

func (c *console) turnPage(step int) {
	switch {
	case step > 0 && c.hasNextPage && len(c.rows) > 0:
		c.pageStarts = append(c.pageStarts, c.rows[len(c.rows)-1].id)
		c.Selected = 0
	case step < 0 && len(c.pageStarts) > 0:
		c.pageStarts = c.pageStarts[:len(c.pageStarts)-1]
		c.Selected = pageSize - 1
	default:
		return
	}
	c.rows = nil
	c.reload()
	c.HoldPaint()
}

// Key ignores the visitor's steering letters, since letters are commands here. Only the arrows, j and k move.
func (c *console) Key(key term.Key) {
	if key.Char == '/' { // A Hebrew keyboard has / in the place of q, and it must not close the console.
		key.Code = '/'
	}
	switch code := key.Code; code {
	case term.Escape, 'q':
		c.Back()
	case term.Up, 'k':
		c.moveSelection(-1)
	case term.Down, 'j':
		c.moveSelection(+1)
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
		c.undo()
	default:
		if r, found := c.selectedRow(); found {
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

func (c *console) moveSelection(by int) {
	if next := c.Selected + by; next < 0 || next >= len(c.rows) {
		c.turnPage(by)
		return
	}
	c.Selected += by
	c.loadDetails()
	c.HoldPaint()
}
