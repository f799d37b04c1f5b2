package versus

import (
	"cmp"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Phase is where a room is in its life.
type Phase uint8

// Countdown, Fighting and RoundOver come round once for each round.
const (
	Lobby Phase = iota
	Countdown
	Fighting
	RoundOver
	MatchOver
)

// InMatch reports whether a match is under way.
func (p Phase) InMatch() bool { return p != Lobby && p != MatchOver }

// Nobody is the winner of a draw.
const Nobody = -1

// Seat is a place in a match.
type Seat struct {
	// Member is nil for a bot, and in a replay.
	Member *Member
	name   string
	// Wins are rounds, and Kills are of the whole match.
	Wins, Kills int
	Gone        bool
}

// Name is what to show for the seat.
func (s Seat) Name() string {
	if s.Member == nil {
		return s.name
	}
	return s.Member.Name()
}

// Attendee is a member as the lobby shows them.
type Attendee struct {
	Member *Member
	Ready  bool
	Turns  solo.TurnQueue
}

// Frame is one moment of a room. A published one never changes.
type Frame struct {
	Code    Code
	Phase   Phase
	Present []Attendee
	// Bots is how many a private room has asked for.
	Bots int
	// Seats and Arena are nil before the first match.
	Seats []Seat
	Arena *engine.Arena
	Round int
	Count int
	// Winner is the seat that took the round or the match, or Nobody.
	Winner int
	// Due is when the room next changes by itself, or zero if it will not.
	Due time.Time
}

// SeatOf returns Nobody for a member who is only watching.
func (f *Frame) SeatOf(m *Member) int {
	return slices.IndexFunc(f.Seats, func(s Seat) bool { return m != nil && s.Member == m })
}

// Standings lists the seats from first to last: by rounds, then by kills, with those who left behind the rest.
func (f *Frame) Standings() []int {
	order := make([]int, len(f.Seats))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(f.Seats[b].standing()-f.Seats[a].standing(), f.Seats[b].Kills-f.Seats[a].Kills)
	})
	return order
}

// Place counts from 1. Seats with as many rounds share one.
func (f *Frame) Place(seat int) int {
	place := 1
	for _, other := range f.Seats {
		if other.standing() > f.Seats[seat].standing() {
			place++
		}
	}
	return place
}

// Result is how a seat did, as it is stored.
func (f *Frame) Result(seat int) db.SeatResult {
	return db.SeatResult{Place: f.Place(seat), Wins: f.Seats[seat].Wins, Kills: f.Seats[seat].Kills}
}

// Attendee returns a member's entry, or an empty one.
func (f *Frame) Attendee(m *Member) Attendee {
	if i := slices.IndexFunc(f.Present, func(a Attendee) bool { return a.Member == m }); i >= 0 {
		return f.Present[i]
	}
	return Attendee{}
}

func (s Seat) standing() int {
	if s.Gone {
		return -1
	}
	return s.Wins
}

// OnlyBotsLeft reports whether a round goes on without any person.
func (f *Frame) OnlyBotsLeft() bool { return f.Phase == Fighting && !personAlive(f.Seats, f.Arena) }

func personAlive(seats []Seat, arena *engine.Arena) bool {
	for i, seat := range seats {
		if seat.Member != nil && arena.Alive(i) {
			return true
		}
	}
	return false
}
