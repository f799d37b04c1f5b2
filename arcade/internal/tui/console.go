package tui

import (
	"cmp"
	"context"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/scene"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
)

const (
	consolePage  = 10
	previewSpeed = 4 // an index into speeds
)

// console is where moderators work: a page of rows, and the file on the selected one.
type console struct {
	page
	table
	tab    int
	filter string
	// starts holds where each page after the first begins.
	starts []int64
	rows   []consoleRow
	more   bool

	file    consoleFile
	preview projector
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

func newConsole(a *app) *console { return &console{page: page{a}} }

func (c *console) show() { c.visit.SetActivity(service.Moderating) }
func (c *console) needs() term.Size {
	return term.Size{Width: term.MaxWidth, Height: term.MaxHeight - 1}
}

// refresh leaves the list of who is online alone: asking for it is itself a change to the database.
func (c *console) refresh() {
	if !c.self.Role.Moderates() {
		c.rows, c.file, c.preview.Replay = nil, consoleFile{}, nil
		c.complain("you are no longer a moderator")
	} else if !c.onOnline() {
		c.reload()
	}
}

func (c *console) reload() {
	tab, query := c.tab, consoleQuery{filter: c.filter, limit: consolePage + 1}
	if len(c.starts) > 0 {
		query.before = c.starts[len(c.starts)-1]
	}
	fetch(c.app, forPage, func(ctx context.Context) ([]consoleRow, error) { return consoleTabs[tab].load(ctx, c.app, query) },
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
		c.selected = place
	case hadRow && c.more && !c.onOnline() && was.id < c.rows[consolePage-1].id: // pushed off the page
		c.rows, c.selected, c.starts = []consoleRow{was}, 0, append(c.starts, was.id+1)
		c.reload()
		return
	}
	c.clamp(len(c.rows))
	c.openFile()
}

func (c *console) onOnline() bool { return consoleTabs[c.tab].name == "Online" }

func (c *console) current() (consoleRow, bool) {
	if c.selected >= len(c.rows) {
		return consoleRow{}, false
	}
	return c.rows[c.selected], true
}

func (c *console) openFile() {
	row, _ := c.current()
	if row.run != c.file.about.run || row.run == 0 {
		c.preview.Replay = nil
	}
	switch {
	case row.run != 0:
		fetch(c.app, forDetail, func(ctx context.Context) (service.RunFile, error) { return c.Service.RunFile(ctx, c.Actor, row.run) },
			func(file service.RunFile) {
				c.file = consoleFile{row, file.Findings(), file.History.Sanctions}
				if now, _ := c.current(); now.run == row.run && c.preview.Replay == nil {
					replay, _ := file.Replay.Start() // the findings say what is wrong with it
					c.preview = projector{Replay: replay, speed: previewSpeed}
				}
			})
	case row.player != "":
		// Someone online may never have been stored.
		attempt(c.app, forDetail, func(ctx context.Context) (service.PlayerFile, error) {
			return c.Service.PlayerFile(ctx, c.Actor, row.player)
		}, func(file service.PlayerFile) { c.file = consoleFile{row, file.Findings(), file.Sanctions} },
			func(string) { c.file = consoleFile{about: row, findings: row.notes} })
	default:
		c.file = consoleFile{about: row, findings: row.notes}
	}
}

func (c *console) restart() {
	c.starts, c.rows, c.more, c.selected, c.file, c.preview.Replay = nil, nil, false, 0, consoleFile{}, nil
	c.reload()
	c.holdPaintForJobs(c.now)
}

func (c *console) turnPage(step int) {
	switch {
	case step > 0 && c.more && len(c.rows) > 0:
		c.starts, c.selected = append(c.starts, c.rows[len(c.rows)-1].id), 0
	case step < 0 && len(c.starts) > 0:
		c.starts, c.selected = c.starts[:len(c.starts)-1], consolePage-1
	default:
		return
	}
	c.rows = nil
	c.reload()
	c.holdPaintForJobs(c.now)
}

// Letters are commands here, so only the arrows, j and k move.
func (c *console) key(key term.Key) {
	switch code := key.Code; code {
	case term.Escape, 'q':
		c.back()
	case term.Up, 'k':
		c.step(-1)
	case term.Down, 'j':
		c.step(+1)
	case term.PageUp, 'p':
		c.turnPage(-1)
	case term.PageDown, 'n':
		c.turnPage(+1)
	case term.Left, term.Right, term.Tab:
		c.tab, c.filter = cycle(c.tab, cmp.Or(c.sideways(key), 1), len(consoleTabs)), ""
		c.restart()
	case '/':
		c.ask(&prompt{title: "Filter", help: consoleTabs[c.tab].filterHelp + " Empty shows all.", limit: 80, submit: func(p *prompt, text string) {
			p.accept()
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
	if next := c.selected + by; next < 0 || next >= len(c.rows) {
		c.turnPage(by)
		return
	}
	c.selected += by
	c.openFile()
	c.holdPaintForJobs(c.now)
}

func (c *console) advance() time.Time {
	if c.preview.Replay == nil {
		return time.Time{}
	}
	return c.preview.advance(c.now)
}
