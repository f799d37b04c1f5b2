package presence

import (
	"crypto/rand"
	"sync/atomic"
	"time"

	"arcade.example/snake/arcade/internal/play"
	"arcade.example/snake/arcade/internal/saver"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Deal is a run's setup and the day that it was dealt on.
type Deal struct {
	engine.Setup
	Day db.Day
}

// leaderboard is the one that the run is played for.
func (d Deal) leaderboard() db.Board {
	home := db.HomeBoard(d.Mode, d.Day)
	if home.Period == db.PeriodAll {
		home.Day = 0
	}
	return home
}

// Run is a visitor's solo run. The visit starts, plays and ends it; a screen only shows and steers it.
type Run struct {
	play.Run
	Deal Deal
	// Token is what the database will know the run by.
	Token string
	// Continues is the stored run that this one was resumed from, if any.
	Continues db.RunID
	// EndedAt is zero until the run is over. PreviousBest is then the visit's best before it.
	EndedAt      time.Time
	PreviousBest int
	// Receipt is nil for a run that is not kept: a guest's, or one that scored nothing.
	Receipt *saver.Receipt
	// CutAs is set for a run that stopped before its end. Without a receipt, nothing is kept to resume.
	CutAs db.Cut
	// noted is set once other windows have been told of the run.
	noted atomic.Bool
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

// Best is the visit's best score on a run's leaderboard.
func (v *Visit) Best(deal Deal) int { return v.bests[deal.leaderboard()] }

// DropBest leaves it to the database to say what the best is.
func (v *Visit) DropBest(deal Deal) { delete(v.bests, deal.leaderboard()) }

// StartRun deals a run that waits for its first key, in place of any other.
func (v *Visit) StartRun(mode engine.Mode) {
	deal := v.roster.options.Deal(mode)
	run, err := play.NewRun(deal.Setup)
	if err != nil {
		panic(err) // only modes and rules that exist are dealt
	}
	v.begin(&Run{Run: *run, Deal: deal, Token: rand.Text()})
}

func (v *Visit) begin(run *Run) {
	v.finish(engine.EndQuit, "", time.Now())
	v.run = run
	v.MeasureRoundTrip(v.Wake)
	v.Advance(time.Now())
}

// Advance plays what is due of the run, and saves it once it is over. It returns when to call again, or zero.
func (v *Visit) Advance(now time.Time) time.Time {
	run, settings := v.run, v.Settings()
	if run == nil {
		return time.Time{}
	}
	v.followLine(run)
	if late, ticked := run.Advance(now); ticked {
		v.roster.options.Metrics.TickLateness.Observe(late.Seconds())
		v.MeasureRoundTrip(nil)
	}
	if wanted, urgent := run.WantsPing(now); urgent && wanted {
		v.Ping(v.Wake)
		v.followLine(run)
	} else if wanted {
		v.Ping(nil)
	}
	if settings.Spectators {
		run.Broadcast(&v.feed)
	} else {
		v.feed.Publish(nil)
	}
	frame := run.Frame()
	if v.followLease(run, frame, now); frame.Phase == play.Over {
		v.finish(frame.End, "", now)
	}
	return frame.Due
}

func (v *Visit) followLine(run *Run) {
	roundTrip, ping := v.Line()
	run.SetLag(play.Lag{RoundTrip: roundTrip, Compensate: v.Settings().Compensation, Ping: ping})
}

// LeaveRun quits the run, if there is one, and takes it off the air.
func (v *Visit) LeaveRun() { v.endRun(engine.EndQuit, "") }

func (v *Visit) endRun(why engine.End, cut db.Cut) {
	v.finish(why, cut, time.Now())
	v.run = nil
	v.feed.Publish(nil)
}

// finish stops a run that has begun, and hands it to the saver, once.
func (v *Visit) finish(why engine.End, cut db.Cut, now time.Time) {
	run := v.run
	if run == nil || !run.EndedAt.IsZero() || run.Frame().Phase == play.Ready {
		return
	}
	defer v.held.Store(nil) // only once the saver has it
	wasOver := run.Frame().Phase == play.Over
	if v.followLine(run); cut == db.CutKept {
		run.Cut(why, now)
	}
	run.Stop(why, now)
	result := run.Result()
	if !wasOver && result.Record.End == why && run.Resumes() < play.MaxResumes {
		run.CutAs = cut
	}
	run.EndedAt, run.PreviousBest = now, v.Best(run.Deal)
	v.roster.options.Metrics.Runs.WithLabelValues(string(run.Deal.Mode), string(result.Record.End)).Inc()
	if result.Score == 0 {
		return
	}
	if v.bests == nil {
		v.bests = map[db.Board]int{}
	}
	v.lastScored, v.bests[run.Deal.leaderboard()] = run, max(run.PreviousBest, result.Score)
	if v.highest == nil || result.Score > v.highest.Frame().Score {
		v.highest = run
	}
	if v.Actor.Key == "" {
		return
	}
	if run.CutAs == db.CutKept && now.Before(run.Deal.KeptUntil(now)) {
		v.SetOffer(&Offer{Mode: run.Deal.Mode, Score: result.Score})
	} else if offer := v.Offer(); offer != nil && offer.Elsewhere && run.noted.Load() { // it was this one
		v.SetOffer(nil)
	}
	v.save(run, now)
}

func (v *Visit) save(run *Run, now time.Time) {
	row := db.NewRun{Token: run.Token, Day: db.DayOf(now), Continues: run.Continues, Cut: run.CutAs}
	if run.Deal.Mode.Daily() {
		row.Day = run.Deal.Day
	}
	run.Receipt = v.roster.options.Saver.Run(v.owner(), row, run.Result())
	v.follow(Save{Receipt: run.Receipt, Run: run})
}
