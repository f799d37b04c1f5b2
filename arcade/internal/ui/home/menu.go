package home

import (
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/engine"
)

type menuItem struct {
	name, about string
	// mode is set for an item that plays one.
	mode engine.Mode
	open func()
	// topic is the news that the item brings up in a window that has one row for news.
	topic newsTopic
}

// menu is two columns of items, of any length. A column that is too long for the window scrolls.
type menu struct {
	tui.Page
	session  *session.Session
	list     func() (runs, more []menuItem)
	openHelp func()
	menuNews
	menuCompany

	columns     [2][]menuItem
	column, row int
	// marked is the chosen item's name.
	marked string
	// offered and rejoinable are set if there was a run to resume, or a match to go back to, at the last Refresh.
	offered, rejoinable bool
}

// Refresh lists the items again, as the visitor's role may have changed, or a run to resume have come or gone.
// The marker stays on its item, unless the visitor comes back to a new offer, or a seat has begun to wait.
func (m *menu) Refresh() {
	wasHidden := m.columns[0] == nil
	offered := m.session.Offer() != nil
	m.columns[0], m.columns[1] = m.list()
	row := slices.IndexFunc(m.columns[m.column], func(item menuItem) bool { return item.name == m.marked })
	rejoinable := m.session.CanRejoin()
	if wasHidden && offered && !m.offered || rejoinable && !m.rejoinable {
		m.column, row = 0, 0
	}
	m.offered = offered
	m.rejoinable = rejoinable
	m.choose(m.column, max(0, row))
	m.followNews()
}

// Hide frees the items, as there is a menu behind every game.
func (m *menu) Hide() {
	m.columns = [2][]menuItem{}
	m.overview = boards.Overview{}
	m.overviewOf = overviewKey{}
	m.menuCompany = menuCompany{groups: m.groups}
}

// choose takes the nearest row that the column has.
func (m *menu) choose(column, row int) {
	m.column = column
	m.row = min(row, len(m.columns[column])-1)
	m.marked = m.chosen().name
}

func (m *menu) chosen() menuItem { return m.columns[m.column][m.row] }

func (m *menu) Key(key term.Key) {
	switch code, other := m.Steering.Arrow(key), 1-m.column; {
	case code == term.Enter || code == ' ':
		m.chosen().open()
	case code == term.Up && m.row == 0:
		m.choose(other, len(m.columns[other]))
	case code == term.Up:
		m.choose(m.column, m.row-1)
	case code == term.Down && m.row == len(m.columns[m.column])-1:
		m.choose(other, 0)
	case code == term.Down:
		m.choose(m.column, m.row+1)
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

func (m *menu) Advance() (due time.Time) {
	if m.rejoinable != m.session.CanRejoin() {
		m.Refresh()
	}
	m.followNews()
	m.followPeople()
	due = m.followGroups()
	for _, contest := range m.session.Bulletin().Contests {
		_, changes := wording.ContestClock(contest, m.Now)
		due = wake.Earliest(due, changes)
	}
	if m.chosen().mode.Daily() {
		return wake.Earliest(due, wording.NextMinute(m.Now))
	}
	return due
}
