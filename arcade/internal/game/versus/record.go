package versus

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/engine"
)

// Record is a whole match as data. Its result is what [Record.Result] computes.
type Record struct {
	Rules int `json:"rules"`
	// Seed is the first round's. Each later round has the next number.
	Seed   uint64  `json:"seed,string"`
	Size   int     `json:"seats"`
	Rounds []Round `json:"rounds"`
}

// Round is one round's moves.
type Round struct {
	Ticks int `json:"ticks"`
	// Turns has a list for each seat.
	Turns  []solo.TurnQueue `json:"turns"`
	Leaves []Leave          `json:"leaves,omitempty"`
}

// Leave is a seat's leaving the match, after a tick.
type Leave struct {
	Seat int `json:"seat"`
	Tick int `json:"tick"`
}

// maxTicks is well past the time by which the walls have taken the whole board.
const maxTicks = 1000

// Encode returns the record as it is stored: gzipped JSON, since bots turn often.
func (r Record) Encode() []byte {
	var stored bytes.Buffer
	zipped := gzip.NewWriter(&stored)
	_ = json.NewEncoder(zipped).Encode(r) // nothing in it can fail to encode, nor can a buffer
	_ = zipped.Close()
	return stored.Bytes()
}

// Decode reads a stored record, and refuses one that could not be played.
func Decode(stored []byte) (r Record, err error) {
	zipped, err := gzip.NewReader(bytes.NewReader(stored))
	if err == nil {
		err = json.NewDecoder(zipped).Decode(&r)
	}
	if err != nil {
		return r, fmt.Errorf("its record cannot be read: %w", err)
	}
	if _, err := engine.NewArena(r.Rules, r.Size, r.Seed); err != nil {
		return r, fmt.Errorf("its record cannot be played: %w", err)
	}
	sound := len(r.Rounds) > 0 && len(r.Rounds) <= maxRounds
	for _, round := range r.Rounds {
		sound = sound && len(round.Turns) == r.Size && round.Ticks >= 0 && round.Ticks <= maxTicks &&
			!slices.ContainsFunc(round.Leaves, func(l Leave) bool { return l.Seat < 0 || l.Seat >= r.Size })
	}
	if !sound {
		return r, errors.New("its record is of no match that these rules can play")
	}
	return r, nil
}

// Result plays the match through.
func (r Record) Result() *Frame {
	replay := NewReplay(r, make([]string, r.Size))
	for !replay.Done() {
		replay.Step()
	}
	return replay.Frame()
}

// Replay plays a record back, through the same steps as the room that made it.
type Replay struct {
	of Record
	match
}

// NewReplay returns a replay before the first tick, with a name for each seat.
func NewReplay(record Record, names []string) *Replay {
	r := &Replay{of: record}
	for _, name := range names {
		r.seats = append(r.seats, Seat{name: name})
	}
	r.begin(record.Rules, record.Seed)
	return r
}

// Done reports whether the match is over.
func (r *Replay) Done() bool { return r.phase == MatchOver }

// Step plays a tick, or goes on to the next round. It returns how long that is worth looking at.
func (r *Replay) Step() time.Duration {
	recorded, ticks := r.of.Rounds[len(r.record.Rounds)-1], r.thisRound().Ticks
	for _, leave := range recorded.Leaves {
		if leave.Tick == ticks && !r.seats[leave.Seat].Gone {
			r.leave(leave.Seat)
		}
	}
	switch {
	case ticks < recorded.Ticks && r.phase != RoundOver:
		var turns [engine.MaxSnakes]engine.Direction
		for seat, its := range recorded.Turns {
			turns[seat] = its.At(ticks + 1)
		}
		r.step(turns)
		if r.phase == RoundOver {
			return roundBreak
		}
		return Interval
	case len(r.record.Rounds) < len(r.of.Rounds):
		r.newRound()
	default:
		r.finish()
	}
	return countdownStep
}

// Frame returns the present moment.
func (r *Replay) Frame() *Frame { return r.frame() }
