package session

import (
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// best is what a session keeps of its best run of a kind.
type best struct {
	points db.Points
	splits solo.Splits
}

// LastScored is the latest run that ended with points, or nil.
func (s *Session) LastScored() *Run { return s.lastScored }

// Highest is the ranked run of this session that scored most, or nil.
func (s *Session) Highest() *Run { return s.highest }

// Best is the session's best among runs like that one.
func (s *Session) Best(spec Spec) db.Points { return s.bests[spec.BestKey()].points }

// BestSplits are the splits of that best, if it is a timed run.
func (s *Session) BestSplits(spec Spec) solo.Splits { return s.bests[spec.BestKey()].splits }

// DropBest leaves it to the database to say what that best is.
func (s *Session) DropBest(spec Spec) { delete(s.bests, spec.BestKey()) }

// LeaveRun quits the run, if there is one. Its spectators see the player as away.
func (s *Session) LeaveRun() { s.endRun(engine.EndQuit, "") }

func (s *Session) endRun(why engine.End, cut db.Cut) {
	s.finish(why, cut, time.Now())
	s.run = nil
	s.feed.Publish(nil)
}

// finish stops the run and saves it, unless it has not begun or is finished already. An empty cut ends it for good.
func (s *Session) finish(why engine.End, cut db.Cut, now time.Time) {
	run := s.run
	if run == nil || !run.EndedAt.IsZero() || run.Phase() == game.Waiting {
		return
	}
	// Its lease and its place in a contest are let go only once the journal has it.
	defer run.release()
	defer s.rememberEnding(run)
	run.TimeUpAt = s.timeUpAt(now)
	s.updateLag()
	result := run.stop(why, cut, now)
	run.PreviousBest = s.Best(run.Spec)
	s.countTry(run)
	s.node.Metrics.Runs.WithLabelValues(run.Variant.String(), string(result.Record.End)).Inc()
	if run.Points() == 0 {
		return
	}
	s.remember(run)
	if s.hasKey() && run.Ranked() {
		s.updateOffer(run, now)
		run.Receipt = s.node.Saver.Run(s.visitor.Owner(), run.played(run.storedTime(), result))
		s.follow(Save{Receipt: run.Receipt, Run: run})
	}
}

func (s *Session) rememberEnding(run *Run) {
	if !s.settings.Spectators {
		return
	}
	var last game.Frame
	run.Snapshot().Fill(&last)
	last.TimeUp = run.StoppedByTime()
	s.node.Roster.RememberEnding(s.visitor, last, run.Receipt)
}

func (r *Run) stop(why engine.End, cut db.Cut, now time.Time) solo.Result {
	wasOver := r.Phase() == game.Over
	if cut == db.CutKept {
		r.Cut(why, now)
	} else {
		r.Stop(why, now)
	}
	r.EndedAt = now
	result := r.Result()
	// A crash that was only waiting to become final ends the run for good.
	if !wasOver && result.Record.End == why && r.resumable() {
		r.CutAs = cut
	}
	return result
}

// countTry leaves out a run without points, as the database does.
func (s *Session) countTry(run *Run) {
	if !run.Daily() {
		return
	}
	if run.Day != s.triesOn {
		s.triesOn = run.Day
		s.tries = nil
	}
	if run.Score() > 0 {
		s.tries = append(s.tries, run.Score())
	}
	run.Tries = s.tries
}

func (s *Session) remember(run *Run) {
	s.lastScored = run
	if s.bests == nil {
		s.bests = map[BestKey]best{}
	}
	if run.Points().Beats(run.PreviousBest) {
		newBest := best{points: run.Points()}
		if run.Timed() {
			newBest.splits = run.Splits()
		}
		s.bests[run.BestKey()] = newBest
	}
	if run.Ranked() && (s.highest == nil || run.beats(s.highest)) {
		s.highest = run
	}
}

// release lets go of a run that has ended. A rescue may have taken back its only apple, and left nothing to save.
func (r *Run) release() {
	r.inContest = false
	switch {
	case r.open == nil:
	case r.Receipt == nil:
		r.open.Drop()
	default:
		r.open.Close()
	}
}
