package versus

import (
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

// recording is a finished match as a [game.Recording]. It plays through the same steps as the room that made it.
// Its positions are each round's start and ticks, and last of all the result.
type recording struct {
	match
	stored   Record
	names    []string
	position int
	frame    game.Frame
}

// NewRecording plays a record back, with a name for each seat.
func NewRecording(record Record, names []string) game.Recording { return newRecording(record, names) }

func newRecording(record Record, names []string) *recording {
	r := &recording{stored: record, names: names}
	r.rewind()
	return r
}

// Result plays the match through, and returns its seats as they ended.
func (r Record) Result() Seats {
	played := newRecording(r, make([]string, r.Size))
	game.SeekEnd(played)
	return played.seats
}

func (r *recording) rewind() {
	r.position = 0
	r.match = match{}
	for _, name := range r.names {
		r.seats = append(r.seats, Seat{name: name})
	}
	r.begin(r.stored.Rules, r.stored.Seed)
}

func (r *recording) Position() int { return r.position }
func (r *recording) Done() bool    { return r.phase == game.Over }

func (r *recording) Frame() *game.Frame {
	r.fill(&r.frame)
	return &r.frame
}

func (r *recording) Hold() time.Duration {
	switch r.phase {
	case game.Running:
		return Interval
	case game.RoundOver:
		return roundBreak
	default:
		return countdownStep
	}
}

func (r *recording) Seek(position int) {
	if position < r.position {
		r.rewind()
	}
	for r.position < position && !r.Done() {
		r.advance()
	}
}

// advance plays a tick, starts the next round, or ends the match.
func (r *recording) advance() {
	r.position++
	stored := r.stored.Rounds[len(r.record.Rounds)-1]
	tick := r.thisRound().Ticks
	for _, leave := range stored.Leaves {
		if leave.Tick == tick && !r.seats[leave.Seat].Left {
			r.leave(leave.Seat)
		}
	}
	switch {
	case tick < stored.Ticks && r.phase != game.RoundOver:
		var turns [engine.MaxSnakes]engine.Direction
		for seat, queue := range stored.Turns {
			turns[seat] = queue.At(tick + 1)
		}
		r.step(turns)
	case len(r.record.Rounds) < len(r.stored.Rounds):
		r.newRound()
	default:
		r.finish()
	}
}
