package versus

import (
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

const (
	// Interval is the length of a tick.
	Interval = 120 * time.Millisecond
	// WinsNeeded take a match. After maxRounds, which only draws can reach, it goes to the leader.
	WinsNeeded = 2
	maxRounds  = 9
)

// match is the rules of a match, with no clock. It records all that it is told, so a room and a replay share it.
type match struct {
	phase game.Phase
	seats Seats
	// arena is nil before the first round.
	arena *engine.Arena
	// winner is the seat that took the round or the match that has just ended, or game.Nobody.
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
	// This cannot fail: a room seats two to six, and Decode checks a record.
	m.arena, _ = engine.NewArena(m.record.Rules, len(m.seats), seed)
	var round Round
	for i, seat := range m.seats {
		round.Turns = append(round.Turns, game.TurnQueue{})
		if seat.Left {
			m.arena.Forfeit(i)
		}
	}
	m.record.Rounds = append(m.record.Rounds, round)
	m.phase = game.Countdown
	m.winner = game.Nobody
}

func (m *match) step(turns [engine.MaxSnakes]engine.Direction) {
	round := m.thisRound()
	round.Ticks++
	for seat := range m.seats {
		if turns[seat].Crosses(m.arena.Snake(seat).Heading()) {
			round.Turns[seat] = append(round.Turns[seat], engine.Turn{Tick: round.Ticks, Direction: turns[seat]})
		}
	}
	before := m.arena.Tick()
	m.arena.Step(turns)
	m.phase = game.Running
	if m.arena.Over() {
		m.phase = game.RoundOver
	}
	for seat := range m.seats {
		fate := m.arena.Fate(seat)
		justKilled := fate.Tick > before && fate.End == ""
		if justKilled {
			m.seats[fate.Killer].Kills++
		} else if m.arena.Over() && m.arena.Alive(seat) {
			m.winner = seat
			m.seats[seat].Wins++
		}
	}
}

func (m *match) leave(seat int) {
	round := m.thisRound()
	round.Leaves = append(round.Leaves, Leave{Seat: seat, Tick: round.Ticks})
	m.seats[seat].Left = true
	m.arena.Forfeit(seat)
}

func (m *match) decided() bool {
	return slices.ContainsFunc(m.seats, func(s Seat) bool { return s.Wins == WinsNeeded })
}

func (m *match) finish() {
	m.phase = game.Over
	m.winner = m.seats.winner()
}
