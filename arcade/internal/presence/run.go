package presence

import (
	"cmp"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/journal"
	"arcade.example/snake/arcade/internal/resume"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Run is a visitor's solo run. The visit starts, plays and ends it; a screen only shows and steers it.
type Run struct {
	solo.Run
	Deal Deal
	// Token is what the database will know the run by.
	Token db.RunToken
	// Continues is the stored run that this one was resumed from, if any.
	Continues db.RunID
	// EndedAt is zero until the run is over. PreviousBest is then the visit's best before it.
	EndedAt      time.Time
	PreviousBest db.Points
	// Receipt is nil for a run that is not kept: a guest's, an unranked one, or one without points.
	Receipt *journal.Receipt
	// CutAs is set for a run that stopped before its end. Without a receipt, nothing is kept to resume.
	CutAs db.Cut
	// TimeUpAt is the end of its contest, if that is what stopped it.
	TimeUpAt time.Time
	// score is the latest that was seen, at scoredAt.
	score    int
	scoredAt time.Time
	// open is nil until the run is worth keeping. It was last noted at notedAt.
	open        *resume.Open
	notedAt     time.Time
	notedPaused bool
}

// Points are the run's so far. One that is ranked by time has none until it is won.
func (r *Run) Points() db.Points {
	switch frame := r.Snapshot(); {
	case r.Deal.Mode.Goal() == 0:
		return db.Points(frame.Score)
	case frame.End == engine.EndWin:
		return db.PointsOf(frame.Score, int(frame.Game.Elapsed().Milliseconds()))
	}
	return 0
}

// outdoes compares runs of any modes by their apples, and then by their time.
func (r *Run) outdoes(other *Run) bool {
	return cmp.Or(r.Score()-other.Score(), int(r.Points()-other.Points())) > 0
}

// mayContinue is false for a timed run, whose apples could be worked out while it waited.
func (r *Run) mayContinue() bool {
	return r.Deal.Ranked() && r.Deal.Mode.Goal() == 0 && r.Resumes() < solo.MaxResumes
}

// Run is the present run, or nil.
func (v *Visit) Run() *Run { return v.run }

// LastScored is the latest run that ended with a score, or nil.
func (v *Visit) LastScored() *Run { return v.lastScored }

// Highest is the run of this visit that scored most, or nil.
func (v *Visit) Highest() *Run { return v.highest }

// Watchers counts the spectators that the visitor lets in.
func (v *Visit) Watchers() int {
	if !v.Settings().Spectators {
		return 0
	}
	return v.feed.Watchers()
}

// Best is the visit's best on a run's leaderboard.
func (v *Visit) Best(deal Deal) db.Points { return v.bests[deal.Key()] }

// DropBest leaves it to the database to say what the best is.
func (v *Visit) DropBest(deal Deal) { delete(v.bests, deal.Key()) }

func (v *Visit) begin(run *Run) {
	v.finish(engine.EndQuit, "", time.Now())
	v.run = run
	v.enter(run)
	v.MeasureRoundTrip(v.Waker)
	v.Advance(time.Now())
}

// Advance plays what is due of the run, and saves it once it is over. It returns when to call again, or zero.
func (v *Visit) Advance(now time.Time) time.Time {
	run, settings := v.run, v.Settings()
	if run == nil {
		v.followWorld()
		return time.Time{}
	}
	v.followLine(run)
	contestEnds := v.followContest(run, now)
	if late, ticked := run.Advance(now); ticked {
		v.Ticked(now, late)
	}
	if wanted, urgent := run.WantsPing(now); urgent && wanted {
		v.Ping(v.Waker)
		v.followLine(run)
	} else if wanted {
		v.Ping(nil)
	}
	if settings.Spectators {
		run.Broadcast(&v.feed)
	} else {
		v.feed.Publish(nil)
	}
	frame := run.Snapshot()
	run.followScore(frame, now)
	v.noteProgress(run, frame, now)
	if frame.Phase == game.Over {
		v.finish(frame.End, "", now)
	}
	if !contestEnds.IsZero() && (frame.Due.IsZero() || contestEnds.Before(frame.Due)) {
		return contestEnds
	}
	return frame.Due
}

// Ticked counts a tick that was played or shown so late, and keeps the round trip up to date.
func (v *Visit) Ticked(now time.Time, late time.Duration) {
	v.roster.options.Metrics.Ticked(now, late)
	v.MeasureRoundTrip(nil)
}

func (v *Visit) followLine(run *Run) {
	roundTrip, ping := v.Line()
	run.SetLag(solo.Lag{RoundTrip: roundTrip, Compensate: v.Settings().Compensation, Ping: ping})
}

// LeaveRun quits the run, if there is one, and takes it off the air.
func (v *Visit) LeaveRun() { v.endRun(engine.EndQuit, "") }

func (v *Visit) endRun(why engine.End, cut db.Cut) {
	v.finish(why, cut, time.Now())
	v.run = nil
	v.entered.Store(nil)
	v.feed.Publish(nil)
}

// finish stops a run that has begun, and hands it to the saver, once.
func (v *Visit) finish(why engine.End, cut db.Cut, now time.Time) {
	run := v.run
	if run == nil || !run.EndedAt.IsZero() || run.Phase() == game.Waiting {
		return
	}
	// These change only once the saver has it.
	defer run.close()
	defer v.entered.Store(nil)
	run.TimeUpAt = v.contestEndFor(run, now)
	wasOver := run.Phase() == game.Over
	v.followLine(run)
	if cut == db.CutKept {
		run.Cut(why, now)
	}
	run.Stop(why, now)
	result := run.Result()
	if !wasOver && result.Record.End == why && run.mayContinue() {
		run.CutAs = cut
	}
	run.EndedAt, run.PreviousBest = now, v.Best(run.Deal)
	v.roster.options.Metrics.Runs.WithLabelValues(run.Deal.String(), string(result.Record.End)).Inc()
	if run.Points() == 0 {
		return
	}
	if v.bests == nil {
		v.bests = map[BestKey]db.Points{}
	}
	v.lastScored, v.bests[run.Deal.Key()] = run, run.PreviousBest.Or(run.Points())
	if run.Deal.Ranked() && (v.highest == nil || run.outdoes(v.highest)) {
		v.highest = run
	}
	if v.Actor.Key == "" || !run.Deal.Ranked() {
		return
	}
	if run.CutAs == db.CutKept && run.inTime(now) {
		v.SetOffer(&resume.Offer{Token: run.Token, Mode: run.Deal.Mode, Score: run.Score()})
	} else if offer := v.Offer(); offer != nil && offer.Token == run.Token {
		v.SetOffer(nil)
	}
	run.Receipt = v.roster.options.Saver.Run(v.owner(), run.played(run.stoppedAt(now), result))
	v.follow(Save{Receipt: run.Receipt, Run: run})
}

// played is the run as it is handed to the saver.
func (r *Run) played(at time.Time, result solo.Result) journal.Played {
	run := journal.Played{Token: r.Token, At: at, Day: db.DayOf(at), Continues: r.Continues, Cut: r.CutAs, Result: result}
	if r.Deal.Daily() {
		run.Day = r.Deal.Day
	}
	if r.Deal.Contest != nil {
		run.Contest = r.Deal.Contest.ID
	}
	return run
}

// close lets go of a run that has ended. A rescue may have taken back its only apple, and left nothing to save.
func (r *Run) close() {
	switch {
	case r.open == nil:
	case r.Receipt == nil:
		r.open.Drop()
	default:
		r.open.Close()
	}
}
