package presence

import (
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Contest is a deal's as it stands by now, since its end may have been moved. It reports false if there is none.
func (v *Visit) Contest(deal Deal) (db.ContestResult, bool) {
	if deal.Contest == nil {
		return db.ContestResult{}, false
	}
	for _, contest := range v.Bulletin().Contests {
		if contest.ID == deal.Contest.ID {
			return contest, true
		}
	}
	return db.ContestResult{Contest: *deal.Contest}, true
}

// sameToPlayers is true of a contest in which only the scores have changed.
func sameToPlayers(a, b db.ContestResult) bool {
	return a.Contest == b.Contest && a.WaitsFor == b.WaitsFor && slices.Equal(a.Winners, b.Winners)
}

// HasRunIn reports whether anyone is still playing a run that may count for the contest.
func (r *Roster) HasRunIn(contest db.ContestID) bool {
	return slices.ContainsFunc(r.Visits(), func(v *Visit) bool {
		entered := v.entered.Load()
		return entered != nil && entered.ID == contest
	})
}

// enter has a run follow its contest, if it has one that it can count for.
func (v *Visit) enter(run *Run) {
	if v.Actor.Key != "" {
		v.entered.Store(run.Deal.Contest)
	}
}

// followContest stops a run when its contest ends, so that it counts with its score at that moment. It can be resumed
// for the mode's own boards. Until then, this returns when the contest will end.
func (v *Visit) followContest(run *Run, now time.Time) (ends time.Time) {
	if v.entered.Load() == nil {
		return time.Time{}
	}
	if contest, _ := v.Contest(run.Deal); contest.StateAt(now) == db.Running {
		return contest.Ends
	}
	if !v.contestEndFor(run, now).IsZero() {
		v.finish(engine.EndQuit, db.CutKept, now)
	}
	v.entered.Store(nil)
	return time.Time{}
}

// contestEndFor returns the end of a run's contest if that has come, and the run still has the score that it had then.
// It may have scored since on a node that was cut off, and so heard late of an early end.
func (v *Visit) contestEndFor(run *Run, now time.Time) time.Time {
	contest, _ := v.Contest(run.Deal)
	over := v.entered.Load() != nil && contest.StateAt(now) == db.Ended
	if over && run.Points() != 0 && run.scoredAt.Before(contest.Ends) {
		return contest.Ends
	}
	return time.Time{}
}

// followScore notes when the run last scored.
func (r *Run) followScore(frame solo.Snapshot, now time.Time) {
	if frame.Score != r.score {
		r.score, r.scoredAt = frame.Score, now
	}
}

// stoppedAt is the time that a run is stored with. For one that its contest stopped, it is the contest's last moment.
func (r *Run) stoppedAt(now time.Time) time.Time {
	if r.TimeUpAt.IsZero() {
		return now
	}
	return r.TimeUpAt.Add(-time.Millisecond)
}
