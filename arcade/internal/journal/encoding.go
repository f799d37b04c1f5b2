package journal

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"io"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/engine"
)

// entry is a piece of work with all that it takes to save it.
type entry struct {
	Owner identity.Actor
	// At is when the work was queued.
	At   time.Time
	Work work
	// InProgress marks a checkpoint: an unfinished run, which is saved only if its server dies.
	InProgress bool
}

// record is an entry as the journal stores it. Each row of the journal holds a body, which is a gob stream of records.
// So the names of these fields, and of the fields within them, must never change.
type record struct {
	Owner      identity.Actor
	At         time.Time
	InProgress bool
	// Work is nil for a run, which is in Run instead, with its turns and timings packed into Turns. Thousands of
	// checkpoints are written every other second, and this form makes next to no garbage.
	Work  work
	Run   Played
	Turns []byte
}

func init() {
	gob.RegisterName("match", match{})
	gob.RegisterName("setting", setting{})
	gob.RegisterName("longest", longest(0))
}

// encoder writes one body. It ignores gob's errors, since a record always encodes and a buffer takes every write.
type encoder struct {
	gob *gob.Encoder
	// next is reused for each run, to save an allocation.
	next record
}

func newEncoder(body *bytes.Buffer) *encoder { return &encoder{gob: gob.NewEncoder(body)} }

func (e *encoder) addRun(owner identity.Actor, run Played, inProgress bool) {
	turns := appendTurns(e.next.Turns[:0], run.Result)
	run.Result.Record.Turns = nil
	run.Result.Evidence.Turns = nil
	e.next = record{Owner: owner, At: run.At, InProgress: inProgress, Run: run, Turns: turns}
	_ = e.gob.Encode(&e.next)
}

// encode makes a body of finished work.
func (e entry) encode() []byte {
	var body bytes.Buffer
	encoder := newEncoder(&body)
	if run, isRun := e.Work.(Played); isRun {
		encoder.addRun(e.Owner, run, false)
	} else {
		_ = encoder.gob.Encode(record{Owner: e.Owner, At: e.At, Work: e.Work})
	}
	return body.Bytes()
}

// decode returns a body's entries. If the body is damaged, it returns those before the damage, and an error.
func decode(body []byte) ([]entry, error) {
	var entries []entry
	decoder := gob.NewDecoder(bytes.NewReader(body))
	for {
		var r record
		err := decoder.Decode(&r)
		if errors.Is(err, io.EOF) {
			return entries, nil
		}
		if err != nil {
			return entries, err
		}
		if r.Work == nil {
			if err := readTurns(bytes.NewReader(r.Turns), &r.Run.Result); err != nil {
				return entries, err
			}
			r.Work = r.Run
		}
		entries = append(entries, entry{Owner: r.Owner, At: r.At, Work: r.Work, InProgress: r.InProgress})
	}
}

// packedTurn is the ticks since the last turn, the direction, and the fields of a [solo.Timing]. Each is a varint.
type packedTurn [5]int

func appendTurns(packed []byte, result solo.Result) []byte {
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

var errBrokenTurns = errors.New("a run's turns break off")

func readTurns(packed *bytes.Reader, into *solo.Result) error {
	tick := 0
	for packed.Len() > 0 {
		var numbers packedTurn
		for i := range numbers {
			n, err := binary.ReadVarint(packed)
			if err != nil {
				return errBrokenTurns
			}
			numbers[i] = int(n)
		}
		tick += numbers[0]
		turn := engine.Turn{Tick: tick, Direction: engine.Direction(numbers[1])}
		timing := solo.Timing{PhaseMS: numbers[2], RoundTripMS: numbers[3], Rewind: numbers[4]}
		into.Record.Turns = append(into.Record.Turns, turn)
		into.Evidence.Turns = append(into.Evidence.Turns, timing)
	}
	return nil
}
