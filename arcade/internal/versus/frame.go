package versus

import (
	"slices"
	"time"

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
	// Member is nil for a bot.
	Member *Member
	bot    string
	Wins   int
	Gone   bool
}

// Name is what to show for the seat.
func (s Seat) Name() string {
	if s.Member == nil {
		return s.bot
	}
	return s.Member.Name()
}

// Attendee is a member as the lobby shows them.
type Attendee struct {
	Member *Member
	Ready  bool
}

// Frame is one moment of a room. A published one never changes.
type Frame struct {
	Code    Code
	Phase   Phase
	Present []Attendee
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

// Lead is how many cells a snake most likely travels, between a frame and the
// arrival of a key pressed in answer to it.
func Lead(roundTrip time.Duration) int {
	const most = 4
	return min(most, int((roundTrip+Interval/2)/Interval))
}
