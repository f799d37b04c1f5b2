package versus

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"arcade.example/snake/arcade/internal/game"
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
	Turns  []game.TurnQueue `json:"turns"`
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
	_ = json.NewEncoder(zipped).Encode(r) // Neither this value nor a buffer can fail.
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
	hasNoSeat := func(l Leave) bool { return l.Seat < 0 || l.Seat >= r.Size }
	damaged := func(round Round) bool {
		return len(round.Turns) != r.Size || round.Ticks < 0 || round.Ticks > maxTicks ||
			slices.ContainsFunc(round.Leaves, hasNoSeat)
	}
	if len(r.Rounds) == 0 || len(r.Rounds) > maxRounds || slices.ContainsFunc(r.Rounds, damaged) {
		return r, errors.New("its record is of no match that these rules can play")
	}
	return r, nil
}
