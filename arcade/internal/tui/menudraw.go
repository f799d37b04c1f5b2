package tui

import (
	"fmt"
	"strings"

	"arcade.example/snake/arcade/internal/scene"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
	"arcade.example/snake/engine"
)

const (
	menuTop       = 9
	menuItemWidth = 16
)

func (m *menu) draw() {
	if m.Holds(scene.Full.Solo()) {
		m.drawFull()
	} else {
		m.drawCompact()
	}
	leave := hint{"q", "leave"}
	if m.direction(term.Key{Code: 'q'}) != engine.Straight {
		leave.key = "Ctrl+C"
	}
	m.keyBar(hint{"Enter", "choose"}, hint{"←↑↓→", "move"}, hint{"?", "help"}, leave)
}

func (m *menu) drawFull() {
	m.drawLogo(1, scene.Full)
	m.drawIdentity(7)
	left := (m.Width - 2*menuItemWidth - 2) / 2
	if m.Width >= wideStage {
		left = 5
		m.drawNews(left + 2*menuItemWidth + 6)
	}
	m.Text(left+2, menuTop, "PLAY", dim)
	m.Text(left+menuItemWidth+4, menuTop, "MORE", dim)
	m.drawItems(left, menuTop+1, menuItemWidth, 2)
	m.drawWords(m.Height - 5)
}

// drawCompact spends the rows that it has on the items first, then the logo, then gaps.
func (m *menu) drawCompact() {
	const wordRows, gaps = 3, 3
	scale, itemRows := scene.Compact(m.Look()), max(m.games, len(m.items)-m.games)
	logoRows := scale.Logo().Height
	spare := m.Height - logoRows - 1 - itemRows - wordRows
	gap := 0
	if spare >= gaps {
		gap = 1
	}
	y := max(0, spare-gaps*gap-1) / 2
	if spare >= 0 || scale == scene.Half {
		m.drawLogo(y, scale)
	} else {
		m.centre(y, "S N A K E", accent)
		logoRows = 2
	}
	y += logoRows + gap
	m.drawIdentity(y)
	width := min(menuItemWidth, m.Width/2)
	m.drawItems((m.Width-2*width)/2, y+1+gap, width, 0)
	m.drawWords(y + 1 + itemRows + 2*gap)
}

func (m *menu) drawLogo(y int, scale scene.Scale) {
	scene.DrawLogo(m.Painter, scene.Place{X: (m.Width - scale.Logo().Width) / 2, Y: y, Scale: scale})
}

func (m *menu) drawItems(left, top, width, gap int) {
	for i, item := range m.items {
		x, y, name := left, top+i, item.name
		if i >= m.games {
			x, y = x+width+gap, y-m.games
		}
		if len(name) > width-2 {
			name = capitalised(name[strings.IndexByte(name, ' ')+1:])
		}
		if i == m.selected {
			m.Text(x, y, fmt.Sprintf("► %-*s", width-2, name), term.Style{FG: theme.Accent, BG: theme.Panel, Bold: true})
		} else {
			m.Text(x+2, y, name, normal)
		}
	}
}

// drawWords describes the selected item and the visitor's standing. If only one fits, it is the one that is news.
func (m *menu) drawWords(y int) {
	item := m.items[m.selected]
	about, standing := []line{{item.about, normal}}, m.standing()
	if item.mode.Daily() {
		about[0].text += " · " + m.nextMaze()
	}
	if y+len(wrapAll(about, m.Width))+len(wrapAll(standing, m.Width)) >= m.Height {
		if item.mode.Daily() {
			about, standing = []line{{m.nextMaze(), normal}}, nil
		} else if len(standing) > 0 {
			about = nil
		}
	}
	rows := wrapAll(append(about, standing...), m.Width)
	m.centreLines(y, rows...)
}

func (m *menu) standing() []line {
	advice := term.Style{FG: theme.Gold}
	switch status := m.self.Sanctions.String(); {
	case m.self.Guest:
		return []line{{"To be ranked: ssh-keygen, then reconnect", advice}}
	case status != "":
		return []line{{"You are " + status, danger}}
	case m.keyIsNew() && m.Width >= wideStage:
		return []line{m.newKeyLine(m.Width), {"Played before? Choose that key with ssh -i KEY, or link this one: see Help", advice}}
	case m.keyIsNew():
		return []line{m.newKeyLine(m.Width), {"Wrong key? ssh -i, or link", advice}}
	}
	return nil
}

// keyIsNew is true until the first score. An agent may have offered a key that the visitor did not mean.
func (a *app) keyIsNew() bool { return a.lastRun == nil && a.visit.KeyIsNew() }

func (a *app) newKeyLine(width int) line {
	return line{clip("New key "+string(a.self.Fingerprint), width), dim}
}

func (m *menu) drawIdentity(y int) {
	before, after := "Playing as ", ""
	if m.self.Guest {
		after = ", unranked"
	} else if m.self.Role.Moderates() {
		after = ", " + string(m.self.Role)
	}
	if len(before+m.self.Name+after) > m.Width {
		before = ""
	}
	x := m.Text(max(0, m.Width-len(before+m.self.Name+after))/2, y, before, dim)
	m.Text(m.Text(x, y, m.self.Name, strong), y, after, dim)
}

func (m *menu) drawNews(x int) {
	news, width := m.bulletin, m.Width-x-m.margin()
	m.Text(x, menuTop, "PLAYING NOW", dim)
	if news.Playing == 0 {
		m.Text(x, menuTop+1, "Nobody yet: be the first", normal)
	} else {
		m.Text(m.Text(x, menuTop+1, "• ", accent), menuTop+1, counted(news.Playing, "player"), normal)
		m.Text(x, menuTop+2, clip(strings.Join(news.Names, ", "), width), dim)
	}
	m.Text(x, menuTop+4, "LATEST RECORDS", dim)
	if len(news.Records) == 0 {
		m.Text(x, menuTop+5, "All still to be set", normal)
	}
	for i, run := range news.Records {
		y := menuTop + 5 + i
		m.Text(m.Text(x, y, fmt.Sprintf("♦ %3d ", run.Score), gold), y, run.Player, normal)
		m.rightAligned(x+width-3, y, string(run.Mode), dim)
	}
}
