package solo

import (
	"fmt"
	"slices"
	"time"

	"arcade.example/snake/engine"
)

// MaxResumes bounds what one run can store, as each part holds the whole record.
const MaxResumes = 100

// Continue returns a run as it was when it was cut at a time, paused since then.
func Continue(cut Result, at time.Time) (*Run, error) {
	if _, err := cut.Record.Score(); err != nil {
		return nil, err
	}
	r, err := NewRun(cut.Record.Setup)
	if err != nil {
		return nil, err
	}
	r.turns = slices.Clone(cut.Record.Turns)
	r.evidence = cut.Evidence.clone()
	r.goBackTo(cut.Record.LastTick)
	if r.game.End() != "" || len(r.evidence.Turns) != len(r.turns) {
		return nil, fmt.Errorf("the record cannot go on from tick %d", r.ticks)
	}
	r.evidence.Resumes = append(r.evidence.Resumes, r.ticks)
	r.pause(at)
	return r, nil
}

// Resumes counts how often the run has been cut and taken up again.
func (r *Run) Resumes() int { return len(r.evidence.Resumes) }

// Checkpoint returns a run that is not over, as if its server had stopped at the last tick that it was alive.
// It takes no longer for a long run, since it shares lists that the run only adds to.
func (r *Run) Checkpoint() Result {
	tick := r.lastTickAlive()
	played := r.turns.PlayedBy(tick)
	evidence := r.evidence
	evidence.Turns = evidence.Turns[:played]
	record := engine.Record{Setup: r.setup, Turns: r.turns[:played], LastTick: tick, End: engine.EndShutdown}
	return Result{Record: record, Evidence: evidence}
}

// Setup is the run's rules, mode and seed. An unranked run has none.
func (r *Run) Setup() engine.Setup { return r.setup }
