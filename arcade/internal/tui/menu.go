package tui

import (
	"context"
	"fmt"
	"strings"

	"arcade.example/snake/arcade/internal/board"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/engine"
)

type menuItem struct {
	name, about string
	open        func()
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
		m.items = append(m.items, menuItem{capitalised(mode), mode.Summary(), func() { a.push(newGame(a, mode)) }})
	}
	m.items = append(m.items,
		menuItem{"Versus", "Up to six snakes on one board", a.joinPublicMatch},
		menuItem{"With friends", "Versus in a private room", a.askRoomCode},
	)
	m.games = len(m.items)
	m.items = append(m.items,
		menuItem{"Leaderboard", "The best runs, each with its replay", func() { a.push(newLeaderboard(a)) }},
		menuItem{"Watch", "Follow a game as it is played", func() { a.push(newLiveGames(a)) }},
		menuItem{"My runs", "Your runs and your reports", func() { a.push(newMyRuns(a)) }},
		menuItem{"Profile", "Your bests, ranks and form", func() { a.push(newProfile(a)) }},
		menuItem{"Rename", "Choose the name on the boards", a.askName},
		menuItem{"Settings", "Theme, keyboard, ghost, lag", func() { a.push(newSettings(a)) }},
		menuItem{"Help", "Keys, rules and commands", func() { a.push(&help{page{a}}) }},
	)
	if a.self.Role.Moderates() {
		m.items = append(m.items, menuItem{"Console", "Review runs and players", func() { a.push(newConsole(a)) }})
	}
	m.selected = min(m.selected, len(m.items)-1)
}

func (m *menu) key(key term.Key) {
	switch direction := m.direction(key.Code); {
	case key.Code == term.Enter || key.Code == ' ':
		m.items[m.selected].open()
	case direction == engine.Up || direction == engine.Down:
		m.selected = cycle(m.selected, engine.Point{}.Toward(direction).Y, len(m.items))
	case direction == engine.Right && m.selected < m.games:
		m.selected += m.games
	case direction == engine.Left && m.selected >= m.games:
		m.selected = min(m.selected-m.games, m.games-1)
	case key.Code == '?':
		m.push(&help{m.page})
	case key.Code.Lower() == 'q' && direction == engine.Straight:
		m.back()
	}
}

const (
	menuTop       = 9
	menuItemWidth = 16
)

func (m *menu) draw() {
	board.DrawLogo(m.Painter, (m.Width-board.LogoSize.Width)/2, 1)
	m.drawIdentity(7)
	left := (m.Width - 2*menuItemWidth - 2) / 2
	if m.Width >= wideStage {
		left = 5
		m.drawNews(left + 2*menuItemWidth + 6)
	}
	m.Text(left+2, menuTop, "PLAY", dim)
	m.Text(left+menuItemWidth+4, menuTop, "MORE", dim)
	for i, item := range m.items {
		x, y := left, menuTop+1+i
		if i >= m.games {
			x, y = x+menuItemWidth+2, y-m.games
		}
		if i == m.selected {
			m.Text(x, y, fmt.Sprintf("► %-*s", menuItemWidth-2, item.name), term.Style{FG: board.Accent, BG: board.Panel, Bold: true})
		} else {
			m.Text(x+2, y, item.name, normal)
		}
	}
	m.centre(19, m.items[m.selected].about, normal)
	if m.self.Guest {
		m.centre(20, "To be ranked: ssh-keygen, then reconnect", term.Style{FG: board.Gold})
	} else if status := m.self.Sanctions.String(); status != "" {
		m.centre(20, "You are "+status, danger)
	}
	leave := hint{"q", "leave"}
	if m.direction('q') != engine.Straight {
		leave.key = "Ctrl+C"
	}
	m.keyBar(hint{"Enter", "choose"}, hint{"←↑↓→", "move"}, hint{"?", "help"}, leave)
}

func (m *menu) drawIdentity(y int) {
	after := ""
	if m.self.Guest {
		after = ", unranked"
	} else if m.self.Role.Moderates() {
		after = ", " + string(m.self.Role)
	}
	const before = "Playing as "
	x := m.Text((m.Width-len(before+m.self.Name+after))/2, y, before, dim)
	m.Text(m.Text(x, y, m.self.Name, strong), y, after, dim)
}

func (m *menu) drawNews(x int) {
	news, width := m.bulletin, m.Width-x-margin
	m.Text(x, menuTop, "PLAYING NOW", dim)
	if news.Playing == 0 {
		m.Text(x, menuTop+1, "Nobody yet: be the first", normal)
	} else {
		m.Text(m.Text(x, menuTop+1, "● ", accent), menuTop+1, counted(news.Playing, "player"), normal)
		m.Text(x, menuTop+2, clip(strings.Join(news.Names, ", "), width), dim)
	}
	m.Text(x, menuTop+4, "LATEST RECORDS", dim)
	if len(news.Records) == 0 {
		m.Text(x, menuTop+5, "All still to be set", normal)
	}
	for i, run := range news.Records {
		y := menuTop + 5 + i
		m.Text(m.Text(x, y, fmt.Sprintf("★ %3d ", run.Score), gold), y, run.Player, normal)
		m.rightAligned(x+width-3, y, string(run.Mode), dim)
	}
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
				return a.Service.Rename(ctx, a.Actor, strings.TrimSpace(name))
			}, p.accept, p.reject)
		},
	})
}
