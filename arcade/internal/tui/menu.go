package tui

import (
	"context"
	"time"

	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/engine"
)

type menuItem struct {
	name, about string
	open        func()
	// mode is empty for all but the solo games.
	mode engine.Mode
}

// menu is two columns of items: games, and everything else.
type menu struct {
	page
	items    []menuItem
	games    int
	selected int
}

func newMenu(a *app) *menu { return &menu{page: page{a}} }

// refresh lays the items out again, as the visitor's role may have changed.
func (m *menu) refresh() {
	a := m.app
	m.items = m.items[:0]
	for _, mode := range engine.Modes() {
		m.items = append(m.items, menuItem{capitalised(mode), mode.Summary(), func() { a.push(newGame(a, mode)) }, mode})
	}
	m.items = append(m.items,
		menuItem{name: "Versus", about: "Up to six snakes on one board", open: a.joinPublicMatch},
		menuItem{name: "With friends", about: "Versus in a private room", open: a.askRoomCode},
	)
	m.games = len(m.items)
	m.items = append(m.items,
		menuItem{name: "Leaderboard", about: "The best runs, each with its replay", open: func() { a.push(newLeaderboard(a)) }},
		menuItem{name: "Watch", about: "Follow a game as it is played", open: func() { a.push(newLiveGames(a)) }},
		menuItem{name: "My runs", about: "Your runs and your reports", open: func() { a.push(newMyRuns(a)) }},
		menuItem{name: "Profile", about: "Your bests, ranks and form", open: func() { a.push(newProfile(a)) }},
		menuItem{name: "Rename", about: "Choose the name on the boards", open: a.askName},
		menuItem{name: "Settings", about: "Theme, keyboard, ghost, lag", open: func() { a.push(newSettings(a)) }},
		menuItem{name: "Help", about: "Keys, rules and commands", open: func() { a.push(newHelp(a)) }},
	)
	if a.self.Role.Moderates() {
		m.items = append(m.items, menuItem{name: "Console", about: "Review runs and players", open: func() { a.push(newConsole(a)) }})
	}
	m.selected = min(m.selected, len(m.items)-1)
}

func (m *menu) key(key term.Key) {
	switch direction := m.direction(key); {
	case key.Code == term.Enter || key.Code == ' ':
		m.items[m.selected].open()
	case direction == engine.Up || direction == engine.Down:
		m.selected = cycle(m.selected, engine.Point{}.Toward(direction).Y, len(m.items))
	case direction == engine.Right && m.selected < m.games:
		m.selected += m.games
	case direction == engine.Left && m.selected >= m.games:
		m.selected = min(m.selected-m.games, m.games-1)
	case key.Code == '?':
		m.push(newHelp(m.app))
	case key.Code == 'q' && direction == engine.Straight:
		m.back()
	}
}

func (m *menu) advance() time.Time {
	if m.items[m.selected].mode.Daily() {
		return m.nextMinute()
	}
	return time.Time{}
}

func (a *app) askName() {
	if a.self.Guest {
		a.complain("a name needs a key: run ssh-keygen, then reconnect")
		return
	}
	a.ask(&prompt{
		title: "A new name for " + a.self.Name,
		help:  "3 to 16 letters, digits, - and _, starting with a letter.",
		limit: service.MaxName,
		submit: func(p *prompt, name string) {
			act(a, forAction, func(ctx context.Context) error {
				return a.Service.Rename(ctx, a.Actor, name)
			}, p.accept, p.reject)
		},
	})
}
