package screens

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/ui/scene"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/engine"
)

// matchState is to a match what gameState is to a solo run.
type matchState struct {
	phase versus.Phase
	alive int
	ready bool
	ping  ping
}

func (m *matchScreen) state() matchState {
	state := matchState{phase: m.frame.Phase, ping: m.ping.follow(m.visit.RoundTrip()),
		ready: m.frame.Attendee(m.member).Ready}
	for seat := range m.frame.Seats {
		if m.frame.Arena.Alive(seat) {
			state.alive++
		}
	}
	return state
}

func (m *matchScreen) Retouch() bool {
	if m.frame.Phase != versus.Fighting || m.state() != m.drawn || m.visit.RivalInDoubt() {
		return false
	}
	m.drawArena()
	if m.lengths() != m.drawnLengths {
		m.drawScoreboard()
	}
	return true
}

func (m *matchScreen) lengths() (lengths [engine.MaxSnakes]int) {
	for seat := range m.frame.Seats {
		lengths[seat] = m.frame.Arena.Snake(seat).Len()
	}
	return lengths
}

// matchNeeds is the least window for a match. A narrow board can do without its
// top and bottom walls, and with the scores as the only other row.
func matchNeeds(look term.Look) term.Size {
	size := scene.Compact(look).Arena()
	size.Height = engine.ArenaHeight + 1
	if look.HalfBlocks() {
		size.Height = widget.LeastWindow.Height
	}
	return size
}

func (m *matchScreen) scale() scene.Scale {
	return scene.Largest(m.Look(), func(scale scene.Scale) bool {
		size := scale.Arena()
		return m.Window().Holds(term.Size{Width: size.Width, Height: size.Height + 2})
	})
}

func (m *matchScreen) Room() term.Size {
	if size := m.scale().Arena(); m.frame.Phase.InMatch() && m.scale().Zoom() > 1 {
		return term.Size{Width: size.Width, Height: size.Height + 3}
	}
	return term.Usual
}

// place has the scores in the row above the board.
func (m *matchScreen) place() scene.Place {
	at := scene.Place{Scale: m.scale()}
	size := at.Arena()
	at.X, at.Y = (m.Width-size.Width)/2, max(0, min(1, m.Height-size.Height), (m.Height-size.Height)/2)
	return at
}

func (m *matchScreen) NoticeRoom() widget.Rect {
	if m.Height < m.place().Arena().Height { // the last row is in play
		return m.WholeRow(0)
	}
	return m.Page.NoticeRoom()
}

func (m *matchScreen) drawArena() {
	arena, own, marker := m.frame.Arena, m.own(), engine.Point{}
	if own != versus.Nobody {
		snake := arena.Snake(own)
		marker = snake.Head()
		if m.frame.Phase == versus.Fighting {
			marker = m.marker().Cell(marker, snake.Heading(), arena.Tick(), 0, m.frame.Attendee(m.member).Turns)
		}
	}
	m.arena.Draw(m.Painter, m.place(), arena, own, marker)
}

func (m *matchScreen) Draw() {
	if m.frame.Phase.InMatch() {
		m.drawFight(m.status())
	} else {
		m.drawLobby()
	}
}

func (m *matchScreen) drawFight(note widget.Line, hints []widget.Hint) {
	f := m.frame
	m.drawn = m.state()
	m.drawArena()
	m.drawScoreboard()
	m.drawStatus(note, hints)
	_, middle := m.place().Cell(engine.Point{Y: engine.ArenaHeight/2 - 1})
	switch f.Phase {
	case versus.Countdown:
		m.Label(middle, widget.Gold(strings.TrimSuffix(fmt.Sprintf("Round %d in %d", f.Round, f.Count), " in 0")))
		m.pointAtOwnSnake()
	case versus.RoundOver:
		dead, result := m.dead(), m.result("the round")
		top, width := max(1, middle-len(dead)/2-2), min(60, m.Width)
		x := m.Box(top, term.Size{Width: width, Height: len(dead) + 4}, result.Style)
		m.Centre(top+1, result)
		for i, seat := range dead {
			m.drawDeath(x+m.Margin()+1, top+3+i, seat)
		}
		if f.Winner != versus.Nobody && f.Seats[f.Winner].Kills > 0 {
			m.Centre(top+2, widget.Dim(widget.Counted(f.Seats[f.Winner].Kills, "kill")+" so far"))
		}
	}
}

func (m *matchScreen) pointAtOwnSnake() {
	const pointer, pointerBefore = "◄YOU", "YOU►"
	if own := m.own(); own != versus.Nobody {
		head := m.frame.Arena.Snake(own).Head()
		if x, y := m.place().Cell(head.Toward(engine.Right)); x+term.TextWidth(pointer) <= m.Width {
			m.Put(x, y, widget.Gold(pointer))
		} else {
			x, _ = m.place().Cell(head)
			m.PutRight(x, y, widget.Gold(pointerBefore))
		}
	}
}

func winMarks(wins int) string {
	return strings.Repeat("•", wins) + strings.Repeat("○", versus.WinsNeeded-wins)
}

func (m *matchScreen) drawScoreboard() {
	at, left, room := m.place(), 0, m.Width
	if !at.Small() {
		left, room = at.X, at.Arena().Width
	} else if wanted := len(m.frame.Seats) * 20; wanted < room {
		room = max(wanted, at.Arena().Width)
		left = (m.Width - room) / 2
	}
	m.drawnLengths = m.lengths()
	width, y := room/len(m.frame.Seats), max(0, at.Y-1)
	m.Cover(widget.Rect{X: left, Y: y, Width: room, Height: 1}, widget.Normal(" "))
	for i, seat := range m.frame.Seats {
		name, tone := seat.Name(), widget.Normal
		if i == m.own() {
			name, tone = "YOU", widget.Strong
		}
		if !m.frame.Arena.Alive(i) {
			tone = widget.Dim
		}
		// Six in a small window have room only for their colour, length and rounds.
		x, end := m.drawSwatch(left+i*width, y, i), left+(i+1)*width
		gap, length := min(1, width/13), strconv.Itoa(m.drawnLengths[i])
		if room := end - x - 3*gap - max(2, len(length)) - versus.WinsNeeded; room >= 3 {
			x = m.Put(x+gap, y, tone(abbreviate(name, room)))
		}
		x = m.Put(x+gap, y, widget.Inked(theme.Gold, winMarks(seat.Wins)))
		x = m.Put(x+gap, y, tone(length))
		if seat.Kills > 0 && end-x > len(" 10 kills") {
			m.Put(x+1, y, widget.Dim(widget.Counted(seat.Kills, "kill")))
		}
	}
}

// abbreviate keeps a name's end, which is where generated ones differ.
func abbreviate(name string, width int) string {
	switch {
	case len(name) <= width:
		return name
	case strings.HasPrefix(name, solo.BotPrefix):
		name = name[len(solo.BotPrefix):]
		return name[:min(len(name), width)]
	case width >= 5:
		return name[:width-3] + "~" + name[len(name)-2:]
	case names.Generated(name):
		return strings.TrimLeft(name[len(name)-width:], "-_")
	}
	return name[:width]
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
	at := scene.Place{X: x, Y: y}
	if scale := m.scale(); scale.Small() {
		at.Scale = scale
	}
	return scene.DrawSwatch(m.Painter, at, seat, m.own())
}

func (m *matchScreen) drawSeat(x, y, seat int) int {
	name := m.frame.Seats[seat].Name()
	if !m.Wide() {
		name = abbreviate(name, 11)
	}
	return m.Put(m.drawSwatch(x, y, seat)+1, y, widget.Normal(name))
}

func (m *matchScreen) drawDeath(x, y, seat int) {
	x, fate := m.drawSeat(x, y, seat)+1, m.frame.Arena.Fate(seat)
	switch fate.End {
	case engine.EndQuit:
		m.Put(x, y, widget.Dim("left the game"))
	case engine.EndWall, engine.EndSelf:
		m.Put(x, y, widget.Dim(strings.ToLower(endings[fate.End])))
	default:
		m.drawSeat(m.Put(x, y, widget.Dim(m.Either("was killed by ", "killed by "))), y, fate.Killer)
	}
}

// status is what the viewer should know and can do, in a round.
func (m *matchScreen) status() (note widget.Line, hints []widget.Hint) {
	leave := widget.Key("Esc", "leave")
	switch own := m.own(); {
	case m.member == nil:
		return widget.Danger("• LIVE"), []widget.Hint{nextGameKey, leave}
	case m.frame.Attendee(m.member).Ready:
		return widget.Gold("You join the next match"), []widget.Hint{leave}
	case own == versus.Nobody:
		return widget.Gold("Watching"), []widget.Hint{widget.Key("Enter", "join the next match"), leave}
	case m.frame.OnlyBotsLeft() && m.Wide():
		return widget.Danger("You are out"), []widget.Hint{widget.Key("Enter", "skip to the result"), leave}
	case m.frame.OnlyBotsLeft():
		return widget.Danger("You are out. Enter skips"), []widget.Hint{leave}
	case !m.frame.Arena.Alive(own):
		return widget.Danger("You are out"), []widget.Hint{leave}
	}
	if m.frame.Phase != versus.RoundOver {
		hints = append(hints, widget.Key("←↑↓→", "steer"))
		if m.marker().Lead() > 0 {
			hints = append(hints, widget.Key("<>", "where a turn will land"))
		}
	}
	return m.ping.follow(m.visit.RoundTrip()).line(), append(hints, leave)
}

func (m *matchScreen) drawStatus(note widget.Line, hints []widget.Hint) {
	at, dead := m.place(), m.dead()
	if m.Height < at.Arena().Height {
		return
	}
	x, y := at.X, min(at.Y+at.Arena().Height, m.Height-1)
	if m.Wide() && at.Small() {
		x = (m.Width - scene.Full.Arena().Width) / 2
	}
	// The last death, the note and the keys share what rows there are.
	if m.Height > y+1 || len(dead) == 0 && m.Wide() {
		m.KeyBar(hints...)
	}
	if len(dead) > 0 && (m.Wide() || note == m.drawn.ping.line()) {
		m.drawDeath(x, y, dead[len(dead)-1])
		if !m.Wide() {
			return
		}
	} else {
		m.Put(x, y, widget.Dim(fmt.Sprint("Round ", m.frame.Round)))
	}
	if own := m.own(); own != versus.Nobody && m.frame.Seats[own].Kills > 0 && m.Wide() {
		note.Text = widget.Counted(m.frame.Seats[own].Kills, "kill") + " · " + note.Text
	}
	note.Text = " " + note.Text
	m.PutRight(m.Width-x, y, note)
}

func (m *matchScreen) result(of string) widget.Line {
	switch winner := m.frame.Winner; winner {
	case versus.Nobody:
		return widget.Gold("Nobody takes " + of)
	case m.own():
		return widget.Gold("♦ You take " + of + " ♦")
	default:
		return widget.Gold(m.frame.Seats[winner].Name() + " takes " + of)
	}
}
