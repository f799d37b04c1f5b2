package session

import (
	"time"

	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Contest is a run's contest as it stands by now, since its end may have been moved. It reports false if there is none.
func (s *Session) Contest(spec Spec) (db.ContestResult, bool) {
	if spec.Contest == nil {
		return db.ContestResult{}, false
	}
	for _, contest := range s.Bulletin().Contests {
		if contest.ID == spec.Contest.ID {
			return contest, true
		}
	}
	return db.ContestResult{Contest: *spec.Contest}, true
}

// followContest stops the run when its contest ends, so that it counts with its score at that moment. It can then be
// resumed for the mode's own boards. Until then, this returns when the contest will end.
func (s *Session) followContest(now time.Time) (ends time.Time) {
	if !s.run.inContest {
		return time.Time{}
	}
	if contest, _ := s.Contest(s.run.Spec); contest.StateAt(now) == db.Running {
		return contest.Ends
	}
	if !s.timeUpAt(now).IsZero() {
		s.finish(engine.EndQuit, db.CutKept, now)
	}
	s.run.inContest = false
	return time.Time{}
}

// timeUpAt returns the end of the run's contest if that has come, and the run still has the score that it had then.
// It may have scored since on a node that was cut off from the database, and so heard late of an early end.
func (s *Session) timeUpAt(now time.Time) time.Time {
	run := s.run
	contest, _ := s.Contest(run.Spec)
	if run.inContest && contest.StateAt(now) == db.Ended && run.Points() != 0 && run.scoredAt.Before(contest.Ends) {
		return contest.Ends
	}
	return time.Time{}
}

// storedTime is when a finished run ended. For one that its contest stopped, it is the contest's last moment.
func (r *Run) storedTime() time.Time {
	if r.TimeUpAt.IsZero() {
		return r.EndedAt
	}
	return r.TimeUpAt.Add(-time.Millisecond)
}
