package tui

import (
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
	ready  bool
	pingMS int64
}

func (m *matchScreen) state() matchState {
	state := matchState{phase: m.frame.Phase, pingMS: m.pingMS(), ready: slices.Contains(m.frame.Present, versus.Attendee{Member: m.member, Ready: true})}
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
	switch f.Phase {
	case versus.Countdown:
		m.centre(middle, fmt.Sprintf(" Round %d in %d ", f.Round, f.Count), gold)
		m.pointAtOwnSnake()
	case versus.RoundOver:
		dead, result := m.dead(), m.result("the round")
		top := middle - len(dead)/2 - 2
		x := m.box(top, term.Size{Width: 60, Height: len(dead) + 4}, gold)
		m.centre(top+1, result.text, result.style)
		for i, seat := range dead {
			m.drawDeath(x+3, top+3+i, seat)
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
		m.Text(m.Text(x+1, 0, abbreviate(name, width-7), style)+1, 0, winMarks(seat.Wins), term.Style{FG: board.Gold})
	}
}

// abbreviate keeps a name's end, which is where generated ones differ.
func abbreviate(name string, width int) string {
	if len(name) <= width {
		return name
	}
	return name[:width-3] + "…" + name[len(name)-2:]
}

// dead lists the seats that are out of this round, in the order that they went.
func (m *matchScreen) dead() (seats []int) {
	arena := m.frame.Arena
	for seat := range arena.Seats() {
		if !arena.Alive(seat) {
			seats = append(seats, seat)
		}
	}
	slices.SortStableFunc(seats, func(a, b int) int { return arena.Fate(a).Tick - arena.Fate(b).Tick })
	return seats
}

func (m *matchScreen) drawSeat(x, y, seat int) int {
	return m.Text(board.DrawSwatch(m.Painter, x, y, seat, m.own())+1, y, m.frame.Seats[seat].Name, normal)
}

func (m *matchScreen) drawDeath(x, y, seat int) {
	x, fate := m.drawSeat(x, y, seat)+1, m.frame.Arena.Fate(seat)
	if fate.End != "" {
		m.Text(x, y, strings.ToLower(endings[fate.End]), dim)
	} else {
		m.drawSeat(m.Text(x, y, "was killed by ", dim), y, fate.Killer)
	}
}

func (m *matchScreen) drawStatus() {
	y, dead := board.ArenaSize.Height+1, m.dead()
	note, hints := m.pingLine(m.drawn.pingMS), []hint{{"←↑↓→", "steer"}, {"Esc", "leave"}}
	switch own := m.own(); {
	case m.member == nil:
		note, hints = line{"● LIVE", danger}, hints[1:]
	case m.drawn.ready:
		note, hints = line{"You join the next match", gold}, hints[1:]
	case own == versus.Nobody:
		note, hints[0] = line{"Watching", gold}, hint{"Enter", "join the next match"}
	case !m.frame.Arena.Alive(own):
		note = line{"You are out", danger}
	case versus.Lead(m.Client.RoundTrip()) > 0:
		hints = slices.Insert(hints, 1, hint{"<>", "where a turn will land"})
	}
	if m.Height > y+1 || len(dead) == 0 { // in a short window the keys share this row
		m.keyBar(hints...)
	}
	if len(dead) > 0 {
		m.drawDeath(m.arenaLeft(), y, dead[len(dead)-1])
	} else {
		m.Text(m.arenaLeft(), y, fmt.Sprint("Round ", m.frame.Round), dim)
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
			x := m.drawSeat(m.Text(44, 7+i, winMarks(seat.Wins), gold)+1, 7+i, i)
			if seat.Gone {
				m.Text(x+1, 7+i, "left", dim)
			}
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
