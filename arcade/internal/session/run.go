package session

import (
	"cmp"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/journal"
	"arcade.example/snake/arcade/internal/resume"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Run is a visitor's solo run. The session starts it, plays its ticks and saves it; a screen only shows and steers it.
type Run struct {
	solo.Run
	Spec
	// Continues is the stored run that this one was resumed from, if any.
	Continues db.RunID

	// EndedAt is zero until the run is over. The fields below it are set then.
	EndedAt time.Time
	// PreviousBest is the session's best before this run.
	PreviousBest db.Points
	// Tries are the scores of the session's runs on the same daily maze, up to this one. They are all that a guest has.
	Tries []int
	// Receipt is nil for a run that is not kept: a guest's, an unranked one, or one without points.
	Receipt *journal.Receipt
	// CutAs is set for a run that was stopped before its end. Without a receipt, nothing is kept to resume.
	CutAs db.Cut
	// TimeUpAt is the end of its contest, if that is what stopped it.
	TimeUpAt time.Time

	// token is what the database will know the run by.
	token db.RunToken
	// inContest is set while the run can still count for its contest.
	inContest bool
	// lastScore is the latest score that was seen, which it reached at scoredAt.
	lastScore int
	scoredAt  time.Time
	// open takes the run's checkpoints, and is nil until the first.
	open             *resume.OpenRun
	checkpointAt     time.Time
	checkpointPaused bool
}

// Points are the run's so far. A timed run has none until it is won.
func (r *Run) Points() db.Points {
	if !r.Timed() {
		return db.Points(r.Score())
	}
	if s := r.Snapshot(); s.End == engine.EndWin {
		return db.PointsOf(s.Score, int(s.Game.Elapsed().Milliseconds()))
	}
	return 0
}

// StoppedByTime reports whether the end of its contest came before any crash.
func (r *Run) StoppedByTime() bool { return !r.TimeUpAt.IsZero() && r.Snapshot().End == engine.EndQuit }

// beats compares runs of any modes by their apples, and then by their time.
func (r *Run) beats(other *Run) bool {
	return cmp.Or(r.Score()-other.Score(), int(r.Points()-other.Points())) > 0
}

// resumable is false for a timed run, whose apples could be worked out while it waited.
func (r *Run) resumable() bool { return r.Ranked() && !r.Timed() && r.Resumes() < solo.MaxResumes }

// wouldWait reports whether the run, if cut now, would still be there to resume. A daily is kept only for its own day.
func (r *Run) wouldWait(now time.Time) bool { return now.Before(resume.KeptUntil(r.Mode, r.Day, now)) }

// played is the run as it is handed to the journal.
func (r *Run) played(at time.Time, result solo.Result) journal.Played {
	played := journal.Played{
		Token:     r.token,
		At:        at,
		Day:       db.DayOf(at),
		Continues: r.Continues,
		Cut:       r.CutAs,
		Result:    result,
	}
	if r.Daily() {
		played.Day = r.Day
	}
	if r.Contest != nil {
		played.Contest = r.Contest.ID
	}
	return played
}
