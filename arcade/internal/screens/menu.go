package screens

import (
	"context"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/tui"
	"arcade.example/snake/arcade/internal/widget"
	"arcade.example/snake/engine"
)

type menuItem struct {
	name, about string
	// mode is set for an item that plays one.
	mode engine.Mode
	open func()
}

// menu is two columns of items, of any length. A column that is too long for the window scrolls.
type menu struct {
	tui.Page
	visit    *presence.Visit
	list     func() (games, more []menuItem)
	openHelp func()
	menuNews

	columns     [2][]menuItem
	column, row int
	// games is the length that the first column had.
	games int
}

// Refresh lists the items again, as the visitor's role may have changed, or a run to resume have come or gone.
// The marker stays on its item, unless the visitor comes back to a new offer.
func (m *menu) Refresh() {
	wasHidden := m.columns[0] == nil
	m.columns[0], m.columns[1] = m.list()
	if more := len(m.columns[0]) - m.games; wasHidden && more > 0 {
		m.column, m.row = 0, 0
	} else if m.column == 0 {
		m.row = max(0, m.row+more)
	}
	m.games = len(m.columns[0])
	m.choose(m.column, m.row)
	m.followNews()
}

// Hide frees the items, as there is a menu behind every game.
func (m *menu) Hide() {
	m.columns, m.overview, m.overviewOf = [2][]menuItem{}, service.Overview{}, overviewKey{}
}

// choose takes the nearest row that the column has.
func (m *menu) choose(column, row int) { m.column, m.row = column, min(row, len(m.columns[column])-1) }

func (m *menu) chosen() menuItem { return m.columns[m.column][m.row] }

func (m *menu) Key(key term.Key) {
	switch code, other := m.Steering.Arrow(key), 1-m.column; {
	case code == term.Enter || code == ' ':
		m.chosen().open()
	case code == term.Up && m.row == 0:
		m.choose(other, len(m.columns[other]))
	case code == term.Up:
		m.row--
	case code == term.Down && m.row == len(m.columns[m.column])-1:
		m.choose(other, 0)
	case code == term.Down:
		m.row++
	case code == term.Left:
		m.choose(0, m.row)
	case code == term.Right:
		m.choose(1, m.row)
	case code == '?':
		m.openHelp()
	case code == 'q':
		m.Back()
	}
}

func (m *menu) Advance() time.Time {
	if m.chosen().mode.Daily() {
		return nextMinute(m.Now)
	}
	return time.Time{}
}

type renamer interface {
	Rename(ctx context.Context, actor identity.Actor, name string) error
}

func askName(ui *tui.UI, visit *presence.Visit, players renamer) {
	if visit.Self().Guest {
		ui.Complain("a name needs a key: run ssh-keygen, then reconnect")
		return
	}
	ui.Ask(&widget.Prompt{
		Title: "A new name for " + visit.Self().Name,
		Help:  "3 to 16 letters, digits, - and _, starting with a letter.",
		Limit: names.Max,
		Submit: func(p *widget.Prompt, name string) {
			rename := func(ctx context.Context) error { return players.Rename(ctx, visit.Actor, name) }
			tui.Act(ui, rename, p.Accept, p.Reject)
		},
	})
}
