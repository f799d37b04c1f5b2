package saver

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"io"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/play"
	"arcade.example/snake/engine"
)

// entry is a piece of work as the journal has it. Each of the journal's bodies is a gob stream of them, so the names of
// their fields, and of the fields within, are a stored format.
type entry struct {
	Owner identity.Actor
	// At is when it was handed over.
	At   time.Time
	Work work
	// InProgress marks a run that is saved only if its server dies.
	InProgress bool
	// Turns has a run's turns and timings, only while it is encoded. They are most of what is written every other
	// second, and gob would take four times as long over them.
	Turns []byte
}

func init() {
	gob.RegisterName("run", Played{})
	gob.RegisterName("match", match{})
	gob.RegisterName("setting", setting{})
	gob.RegisterName("longest", longest(0))
}

func encode(entries []entry) []byte {
	var (
		body  bytes.Buffer
		turns []byte
	)
	body.Grow(roughSize(entries)) // growing by steps would make the collector run more often
	encoder := gob.NewEncoder(&body)
	for _, e := range entries {
		if run, isRun := e.Work.(Played); isRun {
			turns = appendTurns(turns[:0], run.Result)
			run.Result.Record.Turns, run.Result.Evidence.Turns = nil, nil
			e.Work, e.Turns = run, turns
		}
		_ = encoder.Encode(e) // all work but errands can be encoded, and a buffer cannot fail
	}
	return body.Bytes()
}

func roughSize(entries []entry) (size int) {
	const perEntry, perTurn = 300, 7
	for _, e := range entries {
		run, _ := e.Work.(Played)
		size += perEntry + perTurn*len(run.Result.Record.Turns)
	}
	return size
}

// decode returns the entries up to any damage.
func decode(body []byte) (entries []entry, err error) {
	decoder := gob.NewDecoder(bytes.NewReader(body))
	for {
		var e entry
		if err := decoder.Decode(&e); errors.Is(err, io.EOF) {
			return entries, nil
		} else if err != nil {
			return entries, err
		}
		if run, isRun := e.Work.(Played); isRun {
			if err := readTurns(bytes.NewReader(e.Turns), &run.Result); err != nil {
				return entries, err
			}
			e.Work, e.Turns = run, nil
		}
		if e.Work != nil {
			entries = append(entries, e)
		}
	}
}

// packedTurn is the ticks since the last turn, the direction, and the fields of a [play.Timing]. Each is a varint.
type packedTurn [5]int

func appendTurns(packed []byte, result play.Result) []byte {
	lastTick := 0
	for i, turn := range result.Record.Turns {
		timing := result.Evidence.Turns[i]
		numbers := packedTurn{turn.Tick - lastTick, int(turn.Direction), timing.PhaseMS, timing.RoundTripMS, timing.Rewind}
		for _, n := range numbers {
			packed = binary.AppendVarint(packed, int64(n))
		}
		lastTick = turn.Tick
	}
	return packed
}

func readTurns(packed *bytes.Reader, into *play.Result) error {
	for tick := 0; packed.Len() > 0; {
		var numbers packedTurn
		for i := range numbers {
			n, err := binary.ReadVarint(packed)
			if err != nil {
				return err
			}
			numbers[i] = int(n)
		}
		tick += numbers[0]
		turn := engine.Turn{Tick: tick, Direction: engine.Direction(numbers[1])}
		timing := play.Timing{PhaseMS: numbers[2], RoundTripMS: numbers[3], Rewind: numbers[4]}
		into.Record.Turns = append(into.Record.Turns, turn)
		into.Evidence.Turns = append(into.Evidence.Turns, timing)
	}
	return nil
}
