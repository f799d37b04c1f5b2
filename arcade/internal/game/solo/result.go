package solo

import (
	"encoding/json"
	"errors"
	"fmt"

	"arcade.example/snake/engine"
)

// Result is a finished run.
type Result struct {
	Record   engine.Record
	Evidence Evidence
}

// Clone never makes a nil list, which JSON would show as null.
func (r Result) Clone() Result {
	r.Record.Turns = append([]engine.Turn{}, r.Record.Turns...)
	r.Evidence = r.Evidence.clone()
	return r
}

// Result returns the run, once it is over.
func (r *Run) Result() Result {
	record := engine.Record{Setup: r.setup, Turns: r.turns, LastTick: r.game.Tick(), End: r.end}
	return Result{Record: record, Evidence: r.evidence}.Clone()
}

// ErrUnreadable marks stored bytes that are no record.
var ErrUnreadable = errors.New("its record cannot be read")

// Decode reads a result from the two JSON documents that it is stored as.
func Decode(record, evidence []byte) (result Result, err error) {
	err = errors.Join(json.Unmarshal(record, &result.Record), json.Unmarshal(evidence, &result.Evidence))
	if err != nil {
		return result, fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	return result, nil
}
