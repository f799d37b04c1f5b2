package tui

import (
	"fmt"

	"arcade.example/snake/arcade/internal/scene"
	"arcade.example/snake/arcade/internal/versus"
	"arcade.example/snake/engine"
)

// drawLobby is also where a match ends, with its result on top.
func (m *matchScreen) drawLobby() {
	f, room := m.frame, "Public match"
	if f.Code != "" {
		room = "Room " + string(f.Code)
	}
	m.Text(m.heading("Versus")+3, 1, room, strong)
	var outlook line
	var invitation []line
	switch {
	case m.member == nil:
		m.keyBar(hintBack)
	case f.Phase == versus.MatchOver:
		m.keyBar(hint{"Enter", "rematch"}, hint{"q", "leave"})
	case f.Code == "":
		m.keyBar(hint{"Enter", "ready to start now"}, hint{"q", "leave"})
	default:
		m.keyBar(hint{"Enter", "ready"}, hint{"q", "leave"})
	}
	if m.member != nil {
		outlook = line{m.outlook(), normal}
		if f.Code != "" {
			invitation = []line{{"Invite a friend:", dim}, {fmt.Sprintf("ssh -t %s versus %s", m.Destination, f.Code), accent}}
		}
	}
	if m.place().Scale == scene.Full {
		m.drawFullLobby()
		m.centreLines(15, outlook)
		m.centreLines(18, invitation...)
	} else {
		m.centreLines(m.centreLines(m.drawCompactLobby(), outlook), invitation...)
	}
}

func (m *matchScreen) drawFullLobby() {
	const left, right, top = 8, 44, 6
	if m.frame.Phase == versus.MatchOver {
		m.centreLines(4, m.result("the match"))
		m.Text(right, top, "LAST MATCH", dim)
		m.drawStandings(right, top+1)
	} else {
		m.Text(right, top, "THE RULES", dim)
		for i, rule := range []string{"The last snake takes the round.", "Two rounds take the match.", "Head to head, the longer wins.",
			"The dead leave food.", "The walls close in."} {
			m.Text(right, top+1+i, rule, normal)
		}
	}
	m.Text(left, top, "IN THE ROOM", dim)
	for y := m.drawAttendees(left, top+1); y <= top+engine.MaxSnakes; y++ {
		m.Text(left, y, "∙", outline)
	}
}

// drawCompactLobby returns the next free row.
func (m *matchScreen) drawCompactLobby() int {
	const width, wordRows = 26, 4
	x, y := (m.Width-width)/2, 3
	if m.frame.Phase == versus.MatchOver {
		y = m.centreLines(y, m.result("the match"))
		if y+len(m.frame.Seats)+1+len(m.frame.Present)+wordRows < m.Height {
			y = m.drawStandings(x, y) + 1
		}
	}
	if y = m.drawAttendees(x, y); y+wordRows < m.Height-1 {
		y++
	}
	return y
}

func (m *matchScreen) drawStandings(x, y int) (next int) {
	for i, seat := range m.frame.Seats {
		end := m.drawSeat(m.Text(x, y+i, winMarks(seat.Wins), gold)+1, y+i, i)
		if seat.Gone {
			m.Text(end+1, y+i, "left", dim)
		}
	}
	return y + len(m.frame.Seats)
}

func (m *matchScreen) drawAttendees(x, y int) (next int) {
	for i, attendee := range m.frame.Present {
		style := normal
		if attendee.Member == m.member {
			style = strong
		}
		m.Text(x, y+i, attendee.Member.Name, style)
		if attendee.Ready {
			m.Text(x+18, y+i, "• ready", accent)
		}
	}
	return y + len(m.frame.Present)
}

// outlook says what the room is waiting for.
func (m *matchScreen) outlook() string {
	switch f, alone := m.frame, len(m.frame.Present) == 1; {
	case f.Code == "" && f.Due.IsZero():
		return ""
	case f.Code == "" && alone:
		return fmt.Sprintf("Looking for players. Bots fill in after %d s.", m.secondsLeft())
	case f.Code == "":
		return fmt.Sprintf("Starting in %d s.", m.secondsLeft())
	case alone:
		return "Waiting for a second player."
	case f.Due.IsZero():
		return "The match starts when everyone is ready."
	}
	return fmt.Sprintf("Starting in %d s, with those who are ready.", m.secondsLeft())
}
