// Package console is the screen where moderators work.
package console

import (
	"cmp"
	"context"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/play"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/scene"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/tui"
	"arcade.example/snake/arcade/internal/widget"
	"arcade.example/snake/db"
)

const (
	consolePage  = 10
	previewSpeed = 4
)

// console is where moderators work: a page of rows, and the file on the selected one.
type console struct {
	tui.Page
	widget.Table
	visit      *presence.Visit
	service    *service.Service
	openReplay func(db.RunID)

	tab    int
	filter string
	// starts holds where each page after the first begins.
	starts []int64
	rows   []consoleRow
	more   bool

	file    consoleFile
	preview play.Projector
	mini    scene.Solo
	// reversals undo what was done in this console, the latest last.
	reversals []service.Order
}

// consoleFile is what has been looked up on a row.
type consoleFile struct {
	about     consoleRow
	findings  []service.Finding
	sanctions identity.Sanctions
}

// New returns a console on its first tab.
func New(ui *tui.UI, visit *presence.Visit, s *service.Service, openReplay func(db.RunID)) tui.Screen {
	return &console{Page: tui.Page{UI: ui}, visit: visit, service: s, openReplay: openReplay}
}

func (c *console) Activity() presence.Activity { return presence.Moderating }
func (c *console) Advance() time.Time          { return c.preview.Advance(c.Now) }

// RefusesPastes is true, or a pasted name that starts with b would ban somebody.
func (c *console) RefusesPastes() bool { return true }

func (c *console) Needs() term.Size {
	return term.Size{Width: term.MaxWidth, Height: term.MaxHeight - 1}
}

// Refresh leaves the list of who is online alone: asking for it is itself a change to the database.
func (c *console) Refresh() {
	if !c.visit.Self().Role.Moderates() {
		c.rows, c.file, c.preview.Replay = nil, consoleFile{}, nil
		c.Complain("you are no longer a moderator")
	} else if !c.onOnline() {
		c.reload()
	}
}

func (c *console) reload() {
	tab, query := c.tab, consoleQuery{filter: c.filter, limit: consolePage + 1}
	if len(c.starts) > 0 {
		query.before = c.starts[len(c.starts)-1]
	}
	tui.Fetch(c.UI, tui.ForPage, func(ctx context.Context) ([]consoleRow, error) {
		return consoleTabs[tab].load(ctx, c.service, c.visit.Actor, query)
	},
		func(rows []consoleRow) {
			if tab == c.tab {
				c.showRows(rows)
			}
		})
}

// showRows keeps the selection on its row: new ones come in at the top, and
// must not slide under the moderator's finger.
func (c *console) showRows(rows []consoleRow) {
	was, hadRow := c.current()
	c.rows, c.more = rows[:min(len(rows), consolePage)], len(rows) > consolePage
	place := slices.IndexFunc(c.rows, func(r consoleRow) bool { return r.player == was.player && (r.id == was.id || c.onOnline()) })
	switch {
	case len(rows) == 0 && len(c.starts) > 0: // the page has been worked through
		c.turnPage(-1)
		return
	case hadRow && place >= 0:
		c.Selected = place
	case hadRow && c.more && !c.onOnline() && was.id < c.rows[consolePage-1].id: // pushed off the page
		c.rows, c.Selected, c.starts = []consoleRow{was}, 0, append(c.starts, was.id+1)
		c.reload()
		return
	}
	c.Clamp(len(c.rows))
	c.openFile()
}

func (c *console) onOnline() bool { return consoleTabs[c.tab].name == "Online" }

func (c *console) current() (consoleRow, bool) {
	if c.Selected >= len(c.rows) {
		return consoleRow{}, false
	}
	return c.rows[c.Selected], true
}

func (c *console) openFile() {
	row, _ := c.current()
	if row.run != c.file.about.run || row.run == 0 {
		c.preview.Replay = nil
	}
	switch {
	case row.run != 0:
		tui.Fetch(c.UI, tui.ForDetail, func(ctx context.Context) (service.RunFile, error) {
			return c.service.RunFile(ctx, c.visit.Actor, row.run)
		},
			func(file service.RunFile) {
				c.file = consoleFile{row, file.Findings(), file.History.Sanctions}
				if now, _ := c.current(); now.run == row.run && c.preview.Replay == nil {
					replay, _ := file.Replay.Start() // the findings say what is wrong with it
					c.preview = play.Projector{Replay: replay, Speed: previewSpeed}
				}
			})
	case row.player != "":
		// Someone online may never have been stored.
		tui.Attempt(c.UI, tui.ForDetail, func(ctx context.Context) (service.PlayerFile, error) {
			return c.service.PlayerFile(ctx, c.visit.Actor, row.player)
		}, func(file service.PlayerFile) { c.file = consoleFile{row, file.Findings(), file.Sanctions} },
			func(string) { c.file = consoleFile{about: row, findings: row.notes} })
	default:
		c.file = consoleFile{about: row, findings: row.notes}
	}
}

func (c *console) restart() {
	c.starts, c.rows, c.more, c.Selected, c.file, c.preview.Replay = nil, nil, false, 0, consoleFile{}, nil
	c.reload()
	c.HoldPaint()
}

func (c *console) turnPage(step int) {
	switch {
	case step > 0 && c.more && len(c.rows) > 0:
		c.starts, c.Selected = append(c.starts, c.rows[len(c.rows)-1].id), 0
	case step < 0 && len(c.starts) > 0:
		c.starts, c.Selected = c.starts[:len(c.starts)-1], consolePage-1
	default:
		return
	}
	c.rows = nil
	c.reload()
	c.HoldPaint()
}

// Letters are commands here, so only the arrows, j and k move.
func (c *console) Key(key term.Key) {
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
		c.tab, c.filter = widget.Cycle(c.tab, cmp.Or(c.Steering.Sideways(key), 1), len(consoleTabs)), ""
		c.restart()
	case '/':
		c.Ask(&widget.Prompt{Title: "Filter", Help: consoleTabs[c.tab].filterHelp + " Empty shows all.", Limit: 80, Submit: func(p *widget.Prompt, text string) {
			p.Accept()
			c.filter = text
			c.restart()
		}})
	case 'u':
		c.undo()
	default:
		if row, found := c.current(); found {
			c.actOn(row, code)
		}
	}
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
