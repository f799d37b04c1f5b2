package tui

import (
	"fmt"
	"slices"
	"strings"

	"arcade.example/snake/arcade/internal/scene"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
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

// matchNeeds is the least window for a match. A narrow board can do without its
// top and bottom walls, and with the scores as the only other row.
func matchNeeds(look term.Look) term.Size {
	size := scene.Compact(look).Arena()
	if size.Height = engine.ArenaHeight + 1; look.HalfBlocks() {
		size.Height = leastWindow.Height
	}
	return size
}

// place gives the board the largest scale that the window holds, with the scores in the row above.
func (m *matchScreen) place() scene.Place {
	at := scene.Place{}
	if full := scene.Full.Arena(); m.Width < full.Width || m.Height < full.Height+2 {
		at.Scale = scene.Compact(m.Look())
	}
	size := at.Arena()
	at.X, at.Y = (m.Width-size.Width)/2, max(0, min(1, m.Height-size.Height), (m.Height-size.Height)/2)
	return at
}

func (m *matchScreen) noticeRoom() rect {
	if m.Height < m.place().Arena().Height { // the last row is in play
		return m.wholeRow(0)
	}
	return m.page.noticeRoom()
}

func (m *matchScreen) drawArena() {
	m.arena.Draw(m.Painter, m.place(), m.frame.Arena, m.own(), versus.Lead(m.Client.RoundTrip()))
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
	_, middle := m.place().Cell(engine.Point{Y: engine.ArenaHeight/2 - 1})
	switch f.Phase {
	case versus.Countdown:
		m.label(middle, line{fmt.Sprintf("Round %d in %d", f.Round, f.Count), gold})
		m.pointAtOwnSnake()
	case versus.RoundOver:
		dead, result := m.dead(), m.result("the round")
		top, width := max(1, middle-len(dead)/2-2), min(60, m.Width)
		x := m.box(top, term.Size{Width: width, Height: len(dead) + 4}, gold)
		m.centre(top+1, result.text, result.style)
		for i, seat := range dead {
			m.drawDeath(x+m.margin()+1, top+3+i, seat)
		}
	}
}

func (m *matchScreen) pointAtOwnSnake() {
	const pointer, pointerBefore = "◄YOU", "YOU►"
	if own := m.own(); own != versus.Nobody {
		head := m.frame.Arena.Snake(own).Head()
		if x, y := m.place().Cell(head.Toward(engine.Right)); x+term.TextWidth(pointer) <= m.Width {
			m.Text(x, y, pointer, gold)
		} else {
			m.rightAligned(x-1, y, pointerBefore, gold)
		}
	}
}

func winMarks(wins int) string {
	return strings.Repeat("•", wins) + strings.Repeat("○", versus.WinsNeeded-wins)
}

func (m *matchScreen) drawScoreboard() {
	at, left, room := m.place(), 0, m.Width
	if at.Scale == scene.Full {
		left, room = at.X, at.Arena().Width
	} else if wanted := len(m.frame.Seats) * 16; wanted < room {
		room = max(wanted, at.Arena().Width)
		left = (m.Width - room) / 2
	}
	width, y := room/len(m.frame.Seats), max(0, at.Y-1)
	m.Fill(left, y, term.Size{Width: room, Height: 1}, ' ', normal)
	for i, seat := range m.frame.Seats {
		name, style := seat.Name, normal
		if i == m.own() {
			name, style = "YOU", strong
		}
		if !m.frame.Arena.Alive(i) {
			style = dim
		}
		x, end := m.drawSwatch(left+i*width, y, i), left+(i+1)*width
		gap := min(1, width/9) // six in a small window have no room for any
		x = m.Text(x+gap, y, abbreviate(name, end-x-3*gap-versus.WinsNeeded), style)
		m.Text(x+gap, y, winMarks(seat.Wins), term.Style{FG: theme.Gold})
	}
}

// abbreviate keeps a name's end, which is where generated ones differ.
func abbreviate(name string, width int) string {
	if len(name) <= width {
		return name
	} else if width < 5 {
		return strings.TrimLeft(name[len(name)-width:], "-_")
	}
	return name[:width-3] + "~" + name[len(name)-2:]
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

func (m *matchScreen) drawSwatch(x, y, seat int) int {
	at := scene.Place{X: x, Y: y, Scale: m.place().Scale}
	return scene.DrawSwatch(m.Painter, at, seat, m.own())
}

func (m *matchScreen) drawSeat(x, y, seat int) int {
	name := m.frame.Seats[seat].Name
	if m.Width < wideStage {
		name = abbreviate(name, 11)
	}
	return m.Text(m.drawSwatch(x, y, seat)+1, y, name, normal)
}

func (m *matchScreen) drawDeath(x, y, seat int) {
	x, fate := m.drawSeat(x, y, seat)+1, m.frame.Arena.Fate(seat)
	if fate.End != "" {
		m.Text(x, y, strings.ToLower(endings[fate.End]), dim)
	} else {
		m.drawSeat(m.Text(x, y, m.either("was killed by ", "killed by "), dim), y, fate.Killer)
	}
}

func (m *matchScreen) drawStatus() {
	at, dead := m.place(), m.dead()
	if m.Height < at.Arena().Height {
		return
	}
	x, y := at.X, min(at.Y+at.Arena().Height, m.Height-1)
	if m.Width >= wideStage {
		x = (m.Width - wideStage) / 2
	}
	note, hints := m.pingLine(m.drawn.pingMS), []hint{{"←↑↓→", "steer"}, {"Esc", "leave"}}
	switch own := m.own(); {
	case m.member == nil:
		note, hints = line{"• LIVE", danger}, hints[1:]
	case m.drawn.ready:
		note, hints = line{"You join the next match", gold}, hints[1:]
	case own == versus.Nobody:
		note, hints[0] = line{"Watching", gold}, hint{"Enter", "join the next match"}
	case !m.frame.Arena.Alive(own):
		note = line{"You are out", danger}
	case versus.Lead(m.Client.RoundTrip()) > 0:
		hints = slices.Insert(hints, 1, hint{"<>", "where a turn will land"})
	}
	// The last death, the note and the keys share what rows there are.
	if m.Height > y+1 || len(dead) == 0 && m.Width >= wideStage {
		m.keyBar(hints...)
	}
	if len(dead) > 0 && (m.Width >= wideStage || note.style == dim) {
		if m.drawDeath(x, y, dead[len(dead)-1]); m.Width < wideStage {
			return
		}
	} else {
		m.Text(x, y, fmt.Sprint("Round ", m.frame.Round), dim)
	}
	m.rightAligned(m.Width-x, y, " "+note.text, note.style)
}

func (m *matchScreen) result(of string) line {
	switch winner := m.frame.Winner; winner {
	case versus.Nobody:
		return line{"Nobody takes " + of, gold}
	case m.own():
		return line{"♦ You take " + of + " ♦", gold}
	default:
		return line{m.frame.Seats[winner].Name + " takes " + of, gold}
	}
}
