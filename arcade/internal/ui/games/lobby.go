package games

import (
	"cmp"
	"slices"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/engine"
)

const standingsWidth = 30

var versusRules = []string{
	"The last snake takes the round.",
	"Two rounds take the match.",
	"Head to head, the longer wins.",
	"The dead leave food.",
	"The walls close in.",
}

// lobbyText is the part of a lobby that depends on who is looking.
type lobbyText struct {
	outlook    widget.Line
	invitation []widget.Line
	// phrases have a row of their own, above the hints.
	hints, phrases []widget.Hint
}

// drawLobby is also where a match ends, with its result on top.
func (m *matchLayout) drawLobby(text lobbyText) {
	room := "Public match"
	if code := m.frame.Room.Code; code != "" {
		room = "Room " + code
	}
	m.Put(m.Heading("Versus")+3, 1, widget.Strong(room))
	m.KeyBar(text.hints...)
	if m.scale().Small() {
		y := m.drawCompactLobby()
		y = m.CentreLines(y, text.outlook)
		y = m.CentreLines(y, text.invitation...)
		if y < m.Height-1 {
			m.KeyRow(m.Height-2, m.Width, text.phrases...)
		}
		return
	}
	m.KeyRow(m.Height-2, m.Width, text.phrases...)
	m.drawFullLobby()
	m.CentreLines(15, text.outlook)
	m.CentreLines(18, text.invitation...)
}

func (m *matchLayout) drawFullLobby() {
	const left, right, top = 6, 40, 6
	if m.frame.Phase == game.Over {
		m.CentreLines(4, m.result("the match"))
		m.Put(right, top, widget.Dim("LAST MATCH"))
		m.drawStandings(right, top+1)
	} else {
		m.Put(right, top, widget.Dim("THE RULES"))
		for i, rule := range versusRules {
			m.Put(right, top+1+i, widget.Normal(rule))
		}
	}
	m.Put(left, top, widget.Dim("IN THE ROOM"))
	for y := m.drawMembers(left, top+1); y <= top+engine.MaxSnakes; y++ {
		m.Put(left, y, widget.Inked(theme.Wall, "∙"))
	}
}

// drawCompactLobby returns the next free row.
func (m *matchLayout) drawCompactLobby() int {
	const textRows = 4
	f := m.frame
	x, y := (m.Width-standingsWidth)/2, 3
	if f.Phase == game.Over {
		y = m.CentreLines(y, m.result("the match"))
		if y+len(f.Snakes)+1+len(f.Room.Members)+textRows < m.Height {
			y = m.drawStandings(x, y) + 1
		}
	}
	y = m.drawMembers(x, y)
	if y+textRows < m.Height-1 {
		y++
	}
	return y
}

// drawStandings lists the snakes by their rank, and then by their kills. It returns the next free row.
func (m *matchLayout) drawStandings(x, y int) int {
	standings := slices.SortedStableFunc(slices.Values(m.frame.Snakes), func(a, b game.Snake) int {
		return cmp.Or(a.Rank-b.Rank, b.Kills-a.Kills)
	})
	for _, snake := range standings {
		note := widget.Plural(snake.Kills, "kill")
		if snake.Left {
			note = "left"
		}
		end := m.Put(x, y, widget.Gold(winMarks(snake.Wins)))
		end = m.drawName(end+1, y, snake)
		m.Put(end+1, y, widget.Dim(note))
		y++
	}
	return y
}

// drawMembers returns the next free row.
func (m *matchLayout) drawMembers(x, y int) int {
	room := m.frame.Room
	for _, member := range room.Members {
		tone := widget.Normal
		if member.Own {
			tone = widget.Strong
		}
		end := m.Put(x, y, tone(member.Name))
		if member.Said != "" {
			end = m.Put(end, y, widget.Gold(": "+string(member.Said)))
		}
		if member.Away {
			m.Put(max(end+1, x+18), y, widget.Dim("away"))
		} else if member.Ready {
			m.Put(max(end+1, x+18), y, widget.Accent("• ready"))
		}
		y++
	}
	if room.Bots > 0 {
		m.Put(x, y, widget.Dim("and "+widget.Plural(room.Bots, "bot")))
		y++
	}
	return y
}
