package screens

import (
	"fmt"
	"strings"

	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/scene"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
	"arcade.example/snake/arcade/internal/widget"
	"arcade.example/snake/db"
)

const (
	menuTop       = 9
	menuItemWidth = 16
	mostMenuRows  = 8
)

func (m *menu) Draw() {
	if m.Holds(scene.Full.Solo()) {
		m.drawFull()
	} else {
		m.drawCompact()
	}
	leave := widget.Key("q", "leave")
	if m.Steering.Arrow(term.Key{Code: 'q'}) != 'q' {
		leave.Key = "Ctrl+C"
	}
	m.KeyBar(widget.Key("Enter", "choose"), widget.Key("←↑↓→", "move"), widget.Key("?", "help"), leave)
}

func (m *menu) drawFull() {
	m.drawLogo(1, scene.Full)
	m.drawIdentity(7)
	left := (m.Width - 2*menuItemWidth - 2) / 2
	if m.Wide() {
		left = 5
		m.drawNews(left + 2*menuItemWidth + 6)
	}
	m.Put(left+2, menuTop, widget.Dim("PLAY"))
	m.Put(left+menuItemWidth+4, menuTop, widget.Dim("MORE"))
	m.drawItems(left, menuTop+1, menuItemWidth, 2)
	m.drawWords(m.Height - 5)
}

// drawCompact spends the rows that it has on the items first, then the logo, then gaps.
func (m *menu) drawCompact() {
	const wordRows, gaps = 3, 3
	scale, itemRows := scene.Compact(m.Look()), min(mostMenuRows, max(len(m.columns[0]), len(m.columns[1])))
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
		m.Centre(y, widget.Accent("S N A K E"))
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
	for column, items := range m.columns {
		x, first := left+column*(width+gap), 0
		if column == m.column {
			first = max(0, m.row+1-mostMenuRows)
		}
		for row := first; row < min(len(items), first+mostMenuRows); row++ {
			name, y := items[row].name, top+row-first
			if len(name) > width-2 {
				name = widget.Capitalised(name[strings.IndexByte(name, ' ')+1:])
			}
			if column == m.column && row == m.row {
				m.Text(x, y, fmt.Sprintf("► %-*s", width-2, name), term.Style{FG: theme.Accent, BG: theme.Panel, Bold: true})
			} else {
				m.Put(x+2, y, widget.Normal(name))
			}
		}
		if first+mostMenuRows < len(items) {
			m.Put(x+width-1, top+mostMenuRows-1, widget.Dim("↓"))
		}
	}
}

// drawWords describes the chosen item and the visitor's standing. If only one fits, it is the one that is news.
func (m *menu) drawWords(y int) {
	item, standing := m.chosen(), m.standing()
	about := widget.Normal(item.about)
	if item.daily {
		about.Text += " · " + nextMaze(m.Now)
	}
	if welcome := m.visit.Bulletin().Welcome; welcome != "" {
		standing = append(standing, widget.Accent(welcome))
	}
	lines := append([]widget.Line{about}, standing...)
	switch {
	case y+len(widget.Wrap(m.Width, lines...)) < m.Height:
	case item.daily:
		lines = []widget.Line{widget.Normal(nextMaze(m.Now))}
	case len(standing) > 0:
		lines = widget.Wrap(m.Width, standing...) // as much of it as fits
	}
	m.CentreLines(y, lines...)
}

func (m *menu) standing() []widget.Line {
	advice := func(text string) widget.Line { return widget.Inked(theme.Gold, text) }
	switch me := m.visit.Self(); {
	case me.Guest:
		return []widget.Line{advice("To be ranked: ssh-keygen, then reconnect")}
	case me.Gravest() == db.ActionHold:
		return []widget.Line{advice("You are " + me.Standing())}
	case me.Gravest() != "":
		return []widget.Line{widget.Danger("You are " + me.Standing())}
	case m.visit.KeyIsNew() && m.Wide():
		return []widget.Line{
			newKeyLine(m.visit), advice("Played before? Choose that key with ssh -i KEY, or link this one: see Help"),
		}
	case m.visit.KeyIsNew():
		return []widget.Line{newKeyLine(m.visit).Clipped(m.Width), advice("Wrong key? ssh -i, or link")}
	}
	return nil
}

// newKeyLine names the key, since an agent may have offered one that the visitor did not mean.
func newKeyLine(visit *presence.Visit) widget.Line {
	return widget.Dim("New key " + string(visit.Actor.Key))
}

func (m *menu) drawIdentity(y int) {
	me, before, after := m.visit.Self(), "Playing as ", ""
	if me.Guest {
		after = ", unranked"
	} else if me.Role.Moderates() {
		after = ", " + string(me.Role)
	}
	if len(before+me.Name+after) > m.Width {
		before = ""
	}
	m.Put(max(0, m.Width-len(before+me.Name+after))/2, y, widget.Dim(before), widget.Strong(me.Name), widget.Dim(after))
}

func (m *menu) drawNews(x int) {
	news, width := m.visit.Bulletin(), m.Width-x-m.Margin()
	m.Put(x, menuTop, widget.Dim("PLAYING NOW"))
	if news.Playing == 0 {
		m.Put(x, menuTop+1, widget.Normal("Nobody yet: be the first"))
	} else {
		m.Put(x, menuTop+1, widget.Accent("• "), widget.Normal(widget.Counted(news.Playing, "player")))
		m.Put(x, menuTop+2, widget.Dim(strings.Join(news.Names, ", ")).Clipped(width))
	}
	m.Put(x, menuTop+4, widget.Dim("LATEST RECORDS"))
	if len(news.Records) == 0 {
		m.Put(x, menuTop+5, widget.Normal("All still to be set"))
	}
	for i, run := range news.Records {
		y := menuTop + 5 + i
		m.Put(x, y, widget.Gold(fmt.Sprintf("♦ %3d ", run.Score)), widget.Normal(run.Player))
		m.PutRight(x+width-3, y, widget.Dim(string(run.Mode)))
	}
}
