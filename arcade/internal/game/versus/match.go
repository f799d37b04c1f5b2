package versus

import (
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/engine"
)

const (
	// Interval is the length of a tick.
	Interval = 120 * time.Millisecond
	// WinsNeeded take a match. After maxRounds, which only draws can reach, it goes to the leader.
	WinsNeeded = 2
	maxRounds  = 9
)

// match is the rules of a match, with no clock. It records all that it is told.
type match struct {
	phase  Phase
	seats  []Seat
	arena  *engine.Arena
	winner int
	record Record
}

func (m *match) begin(rules int, seed uint64) {
	m.record = Record{Rules: rules, Seed: seed, Size: len(m.seats)}
	m.newRound()
}

func (m *match) thisRound() *Round { return &m.record.Rounds[len(m.record.Rounds)-1] }

func (m *match) newRound() {
	seed := m.record.Seed + uint64(len(m.record.Rounds))
	m.arena, _ = engine.NewArena(m.record.Rules, len(m.seats), seed) // a room seats two to six, and Decode checks a record
	var round Round
	for seat, s := range m.seats {
		round.Turns = append(round.Turns, solo.TurnQueue{})
		if s.Gone {
			m.arena.Forfeit(seat)
		}
	}
	m.phase, m.record.Rounds = Countdown, append(m.record.Rounds, round)
}

func (m *match) step(turns [engine.MaxSnakes]engine.Direction) {
	round, before := m.thisRound(), m.arena.Tick()
	m.phase, round.Ticks = Fighting, round.Ticks+1
	for seat := range m.seats {
		if turns[seat].Crosses(m.arena.Snake(seat).Heading()) {
			round.Turns[seat] = append(round.Turns[seat], engine.Turn{Tick: round.Ticks, Direction: turns[seat]})
		}
	}
	m.arena.Step(turns)
	if m.arena.Over() {
		m.phase, m.winner = RoundOver, Nobody
	}
	for seat := range m.seats {
		if fate := m.arena.Fate(seat); fate.Tick > before && fate.End == "" {
			m.seats[fate.Killer].Kills++
		} else if m.arena.Over() && m.arena.Alive(seat) {
			m.winner = seat
			m.seats[seat].Wins++
		}
	}
}

func (m *match) leave(seat int) {
	round := m.thisRound()
	round.Leaves, m.seats[seat].Gone = append(round.Leaves, Leave{seat, round.Ticks}), true
	m.arena.Forfeit(seat)
}

func (m *match) decided() bool {
	return slices.ContainsFunc(m.seats, func(s Seat) bool { return s.Wins == WinsNeeded })
}

func (m *match) finish() {
	m.phase, m.winner = MatchOver, Nobody
	if f := (Frame{Seats: m.seats}); f.Place(f.Standings()[1]) > 1 {
		m.winner = f.Standings()[0]
	}
}

func (m *match) frame() *Frame {
	f := &Frame{Phase: m.phase, Seats: slices.Clone(m.seats), Round: len(m.record.Rounds), Winner: m.winner}
	if m.arena != nil {
		f.Arena = m.arena.Clone()
	}
	return f
}
