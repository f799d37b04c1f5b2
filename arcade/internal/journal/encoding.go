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
	// At is when it was handed over.
	At   time.Time
	Work work
	// InProgress marks a run that is saved only if its server dies.
	InProgress bool
}

// record is an entry as the journal has it. Each of the journal's bodies is a gob stream of them, so the names of their
// fields, and of the fields within, are a stored format.
type record struct {
	Owner      identity.Actor
	At         time.Time
	InProgress bool
	// Work is nil for a run. Thousands of those are written every other second, so they take a way that makes next to
	// no garbage, with their turns and timings packed.
	Work  work
	Run   Played
	Turns []byte
}

func init() {
	gob.RegisterName("match", match{})
	gob.RegisterName("setting", setting{})
	gob.RegisterName("longest", longest(0))
}

// encoder writes one body. Neither a record nor a buffer can make it fail.
type encoder struct {
	gob  *gob.Encoder
	next record
}

func newEncoder(body *bytes.Buffer) *encoder { return &encoder{gob: gob.NewEncoder(body)} }

func (e *encoder) addRun(owner identity.Actor, run Played, inProgress bool) {
	turns := appendTurns(e.next.Turns[:0], run.Result)
	run.Result.Record.Turns, run.Result.Evidence.Turns = nil, nil
	e.next = record{Owner: owner, At: run.At, InProgress: inProgress, Run: run, Turns: turns}
	_ = e.gob.Encode(&e.next)
}

// encode makes a body of finished work.
func (e entry) encode() []byte {
	var body bytes.Buffer
	if run, isRun := e.Work.(Played); isRun {
		newEncoder(&body).addRun(e.Owner, run, false)
	} else {
		_ = newEncoder(&body).gob.Encode(record{Owner: e.Owner, At: e.At, Work: e.Work})
	}
	return body.Bytes()
}

// decode returns a body's entries, up to any damage.
func decode(body []byte) (entries []entry, err error) {
	decoder := gob.NewDecoder(bytes.NewReader(body))
	for {
		var r record
		err := decoder.Decode(&r)
		if err == nil && r.Work == nil {
			err = readTurns(bytes.NewReader(r.Turns), &r.Run.Result)
			r.Work = r.Run
		}
		if errors.Is(err, io.EOF) {
			return entries, nil
		}
		if err != nil {
			return entries, err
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
	for tick := 0; packed.Len() > 0; {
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
