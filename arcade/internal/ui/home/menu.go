package home

import (
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/service/contests"
	"arcade.example/snake/arcade/internal/service/groups"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// menu is two columns of items, of any length. A column that is too long for the window scrolls.
type menu struct {
	tui.Page
	session  *session.Session
	groups   *groups.Service
	list     func() [2][]menuItem
	openHelp func()
	menuNews
	menuCompany

	columns     [2][]menuItem
	column, row int
	// marked is the item in that column and row. It is kept while the menu is hidden.
	marked menuItem
	// offered and seatWaited are set if there was a run to resume, or a seat to take, at the last Refresh.
	offered, seatWaited bool
	// featured are the contests that were listed then.
	featured []db.ContestResult
}

// Refresh lists the items again, as the visitor's role may have changed, or a run to resume have come or gone.
// The marker stays on its item, unless the visitor comes back to a new offer, or a seat has begun to wait.
// Without an item it goes to classic, so that Enter plays at once.
func (m *menu) Refresh() {
	wasHidden := m.columns[0] == nil
	offered := m.session.Offer() != nil
	m.columns = m.list()
	m.featured = featuredContests(m.session, m.Now)
	row := slices.IndexFunc(m.columns[m.column], m.marked.is)
	seatWaits := m.seatWaits()
	newOffer := wasHidden && offered && !m.offered
	newSeat := seatWaits && !m.seatWaited
	switch {
	case newOffer || newSeat:
		m.choose(0, 0, +1) // What waits for them is the first item.
	case row >= 0:
		m.choose(m.column, row, +1)
	default:
		classic := slices.IndexFunc(m.columns[0], func(item menuItem) bool { return item.mode == engine.Classic })
		m.choose(0, classic, +1)
	}
	m.offered = offered
	m.seatWaited = seatWaits
	m.followNews()
}

func (m *menu) seatWaits() bool {
	_, invited := m.session.Invitation()
	return invited || m.session.CanRejoin()
}

// Hide frees the items, as there is a menu behind every game.
func (m *menu) Hide() {
	m.columns = [2][]menuItem{}
	m.overview = boards.Overview{}
	m.overviewOf = overviewKey{}
	m.menuCompany = menuCompany{}
}

// choose marks the item in a row, or else the next one up or down, as step says. Each column leads to the other.
func (m *menu) choose(column, row, step int) {
	switch other := 1 - column; {
	case row < 0:
		m.choose(other, len(m.columns[other])-1, step)
	case row >= len(m.columns[column]):
		m.choose(other, 0, step)
	case !m.columns[column][row].canBeMarked():
		m.choose(column, row+step, step)
	default:
		m.column = column
		m.row = row
		m.marked = m.columns[column][row]
	}
}

func (m *menu) crossTo(column int) { m.choose(column, min(m.row, len(m.columns[column])-1), +1) }

func (m *menu) Key(key term.Key) {
	switch m.Steering.Arrow(key) {
	case term.Enter, ' ':
		m.marked.open()
	case term.Up:
		m.choose(m.column, m.row-1, -1)
	case term.Down:
		m.choose(m.column, m.row+1, +1)
	case term.Left:
		m.crossTo(0)
	case term.Right:
		m.crossTo(1)
	case '?':
		m.openHelp()
	case 'q':
		m.Back()
	default:
	}
}

func (m *menu) Advance() (due time.Time) {
	sameContest := func(a, b db.ContestResult) bool { return a.ID == b.ID }
	sameFeatured := slices.EqualFunc(m.featured, featuredContests(m.session, m.Now), sameContest)
	if m.seatWaited != m.seatWaits() || !sameFeatured {
		m.Refresh()
	}
	m.followNews()
	m.followPeople()
	due = m.followGroups()
	for _, contest := range m.session.Bulletin().Contests {
		_, changes := wording.ContestClock(contest, m.Now)
		due = wake.Earliest(due, changes)
	}
	for _, contest := range m.featured {
		due = wake.Earliest(due, contest.Ends.Add(contests.ResultShown))
	}
	if m.marked.mode.Daily() {
		return wake.Earliest(due, wording.NextMinute(m.Now))
	}
	return due
}
