package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"arcade.example/snake/arcade/internal/board"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/versus"
	"arcade.example/snake/engine"
)

// matchState is to a match what gameState is to a solo run.
type matchState struct {
	phase  versus.Phase
	alive  int
	pingMS int64
}

func (m *matchScreen) state() matchState {
	state := matchState{phase: m.frame.Phase, pingMS: m.pingMS()}
	for seat := range m.frame.Seats {
		if m.frame.Arena.Alive(seat) {
			state.alive++
		}
	}
	return state
}

func (m *matchScreen) retouch() bool {
	if m.frame.Phase != versus.Fighting || m.state() != m.drawn {
		return false
	}
	m.drawArena()
	return true
}

func (m *matchScreen) arenaLeft() int { return (m.Width - board.ArenaSize.Width) / 2 }

func (m *matchScreen) drawArena() {
	m.arena.Draw(m.Painter, m.arenaLeft(), 1, m.frame.Arena, m.own(), versus.Lead(m.Client.RoundTrip()))
}

func (m *matchScreen) draw() {
	f := m.frame
	if m.drawn = m.state(); !f.Phase.InMatch() {
		m.drawLobby()
		return
	}
	m.drawArena()
	m.drawScoreboard()
	m.drawStatus()
	const middle = 1 + engine.ArenaHeight/2
	if f.Phase == versus.Countdown {
		m.centre(middle, fmt.Sprintf(" Round %d in %d ", f.Round, f.Count), gold)
		m.pointAtOwnSnake()
	} else if f.Phase == versus.RoundOver {
		lines := append([]line{m.result("the round")}, m.deaths(dim)...)
		m.box(middle-len(lines)/2-1, term.Size{Width: 56, Height: len(lines) + 2}, gold)
		for i, l := range lines {
			m.centre(middle-len(lines)/2+i, l.text, l.style)
		}
	}
}

func (m *matchScreen) pointAtOwnSnake() {
	if own := m.own(); own != versus.Nobody {
		head := m.frame.Arena.Snake(own).Head()
		m.Text(m.arenaLeft()+2*head.X+4, head.Y+2, "◄YOU", gold)
	}
}

func winMarks(wins int) string {
	return strings.Repeat("●", wins) + strings.Repeat("○", versus.WinsNeeded-wins)
}

func (m *matchScreen) drawScoreboard() {
	width := board.ArenaSize.Width / len(m.frame.Seats)
	for i, seat := range m.frame.Seats {
		name, style := seat.Name, normal
		if i == m.own() {
			name, style = "YOU", strong
		}
		if !m.frame.Arena.Alive(i) {
			style = dim
		}
		x := board.DrawSwatch(m.Painter, m.arenaLeft()+i*width, 0, i, m.own())
		m.Text(m.Text(x+1, 0, clip(name, width-7), style)+1, 0, winMarks(seat.Wins), term.Style{FG: board.Gold})
	}
}

// deaths says who killed whom this round, in order.
func (m *matchScreen) deaths(style term.Style) (lines []line) {
	f, dead := m.frame, []int{}
	for seat := range f.Seats {
		if !f.Arena.Alive(seat) {
			dead = append(dead, seat)
		}
	}
	slices.SortStableFunc(dead, func(a, b int) int { return f.Arena.Fate(a).Tick - f.Arena.Fate(b).Tick })
	for _, seat := range dead {
		fate := f.Arena.Fate(seat)
		how := cmp.Or(strings.ToLower(endings[fate.End]), "was killed by "+f.Seats[fate.Killer].Name)
		lines = append(lines, line{f.Seats[seat].Name + " " + how, style})
	}
	return lines
}

func (m *matchScreen) drawStatus() {
	y, status := board.ArenaSize.Height+1, line{fmt.Sprint("Round ", m.frame.Round), dim}
	if deaths := m.deaths(normal); len(deaths) > 0 {
		status = deaths[len(deaths)-1]
	}
	m.Text(m.arenaLeft(), y, status.text, status.style)
	note, hints := m.pingLine(m.drawn.pingMS), []hint{{"←↑↓→", "steer"}, {"q", "leave"}}
	switch own := m.own(); {
	case own == versus.Nobody && m.member != nil:
		note, hints = line{"You join the next match", gold}, hints[1:]
	case own == versus.Nobody:
		note, hints = line{"● LIVE", danger}, hints[1:]
	case !m.frame.Arena.Alive(own):
		note = line{"You are out", danger}
	case versus.Lead(m.Client.RoundTrip()) > 0:
		hints = slices.Insert(hints, 1, hint{"<>", "where a turn will land"})
	}
	if m.Height > y+1 {
		m.keyBar(hints...)
	} else {
		note.text += "  q leave"
	}
	m.rightAligned(m.Width-m.arenaLeft(), y, " "+note.text, note.style)
}

func (m *matchScreen) result(of string) line {
	switch winner := m.frame.Winner; winner {
	case versus.Nobody:
		return line{"Nobody takes " + of, gold}
	case m.own():
		return line{"★ You take " + of + " ★", gold}
	default:
		return line{m.frame.Seats[winner].Name + " takes " + of, gold}
	}
}

// drawLobby is also where a match ends, with its result on top.
func (m *matchScreen) drawLobby() {
	f, room := m.frame, "Public match"
	if f.Code != "" {
		room = "Room " + string(f.Code)
	}
	m.Text(m.heading("Versus")+3, 1, room, strong)
	rematch := f.Phase == versus.MatchOver
	if rematch {
		result := m.result("the match")
		m.centre(4, result.text, result.style)
		m.Text(44, 6, "LAST MATCH", dim)
		for i, seat := range f.Seats {
			x := board.DrawSwatch(m.Painter, 44, 7+i, i, m.own())
			m.Text(m.Text(x+1, 7+i, winMarks(seat.Wins)+" ", gold), 7+i, seat.Name, normal)
		}
	} else {
		m.Text(44, 6, "THE RULES", dim)
		for i, rule := range []string{"The last snake takes the round.", "Two rounds take the match.", "Head to head, the longer wins.",
			"The dead leave food.", "The walls close in."} {
			m.Text(44, 7+i, rule, normal)
		}
	}
	m.drawAttendees(6)
	switch {
	case m.member == nil:
		m.keyBar(hintBack)
		return
	case rematch:
		m.keyBar(hint{"Enter", "rematch"}, hint{"q", "leave"})
	case f.Code == "":
		m.keyBar(hint{"Enter", "ready to start now"}, hint{"q", "leave"})
	default:
		m.keyBar(hint{"Enter", "ready"}, hint{"q", "leave"})
	}
	m.centre(15, m.outlook(), normal)
	if f.Code != "" {
		m.centre(18, "Invite a friend:", dim)
		m.centre(19, fmt.Sprintf("ssh -t %s versus %s", m.Destination, f.Code), accent)
	}
}

func (m *matchScreen) drawAttendees(y int) {
	const x = 8
	m.Text(x, y, "IN THE ROOM", dim)
	for i := range engine.MaxSnakes {
		if i >= len(m.frame.Present) {
			m.Text(x, y+1+i, "·", outline)
			continue
		}
		attendee, style := m.frame.Present[i], normal
		if attendee.Member == m.member {
			style = strong
		}
		m.Text(x, y+1+i, attendee.Member.Name, style)
		if attendee.Ready {
			m.Text(x+18, y+1+i, "● ready", accent)
		}
	}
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
