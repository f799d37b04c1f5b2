package session

import (
	"crypto/rand"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Run is the present run, or nil.
func (s *Session) Run() *Run { return s.run }

// Watchers counts the spectators of the visitor's runs, if they let any in.
func (s *Session) Watchers() int {
	if !s.settings.Spectators {
		return 0
	}
	return s.feed.Watchers()
}

func (s *Session) newSpec(variant game.Variant) Spec { return s.specOn(variant, db.DayOf(time.Now())) }

func (s *Session) specOn(variant game.Variant, day db.Day) Spec {
	return Spec{Variant: variant, Day: day, Seed: s.node.Seed(variant, day)}
}

// Play starts a ranked run that waits for its first key, in place of any other. The contest may be nil.
func (s *Session) Play(mode engine.Mode, contest *db.Contest) {
	spec := s.newSpec(game.SoloIn(mode))
	spec.Contest = contest
	s.playRanked(spec)
}

func (s *Session) playRanked(spec Spec) {
	run, err := solo.NewRun(spec.setup())
	if err != nil {
		panic(err) // Only modes that exist are offered.
	}
	s.begin(&Run{Run: *run, Spec: spec, token: db.RunToken(rand.Text())})
}

// Practise is Play for a run by the visitor's practice settings.
func (s *Session) Practise() {
	spec := s.newSpec(game.Variant{Kind: game.Practice})
	first := s.settings.Practice.Rules().NewGame(spec.Seed)
	s.begin(&Run{Run: *solo.NewUnrankedRun(spec.Variant, first), Spec: spec})
}

// PlayMaze is Play for a day's maze. A past one is played as practice, and a future one is refused.
func (s *Session) PlayMaze(day db.Day) error {
	if err := access.CheckBegun(db.PeriodDay, day); err != nil {
		return err
	}
	spec := s.specOn(game.SoloIn(engine.Daily), day)
	if day == db.DayOf(time.Now()) {
		s.playRanked(spec)
		return nil
	}
	first, err := engine.NewGame(spec.setup())
	if err != nil {
		return err
	}
	spec.Kind = game.Practice
	s.begin(&Run{Run: *solo.NewUnrankedRun(spec.Variant, first), Spec: spec})
	return nil
}

// Race is Play for a race against a run's ghost. On today's maze that is the daily itself, and counts.
func (s *Session) Race(rival *runs.Replay) error {
	if rival.Mode.Daily() {
		if spec := s.newSpec(game.SoloIn(rival.Mode)); spec.Seed == rival.Seed {
			spec.Rival = rival
			s.playRanked(spec)
			return nil
		}
	}
	first, err := engine.NewRace(rival.Record)
	if err != nil {
		return refusal.New(refusal.Invalid, "run %d cannot be raced: %v", rival.ID, err)
	}
	spec := s.newSpec(game.Variant{Kind: game.Race, Mode: rival.Mode})
	spec.Rival = rival
	s.begin(&Run{Run: *solo.NewUnrankedRun(spec.Variant, first), Spec: spec})
	return nil
}

// PlayAgain starts another run like the present one. If its contest is over, that is an ordinary run.
func (s *Session) PlayAgain(now time.Time) {
	spec := s.run.Spec
	contest, inContest := s.Contest(spec)
	switch {
	case spec.Rival != nil:
		_ = s.Race(spec.Rival) // This rival has been raced before.
	case spec.PastMaze():
		_ = s.PlayMaze(spec.Day) // Its day has begun.
	case spec.Kind == game.Practice:
		s.Practise()
	case inContest && contest.StateAt(now) == db.Running:
		s.Play(spec.Mode, &contest.Contest)
	default:
		s.Play(spec.Mode, nil)
	}
}

func (s *Session) begin(run *Run) {
	now := time.Now()
	s.finish(engine.EndQuit, "", now)
	s.run = run
	run.inContest = run.Contest != nil && s.hasKey()
	s.MeasureRoundTrip(s.visitor.Waker)
	s.advanceRun(now)
	s.publishStatus()
}

// advanceRun plays what is due of the run, and saves it once it is over. It returns when to call again, or zero.
func (s *Session) advanceRun(now time.Time) time.Time {
	run := s.run
	if run == nil {
		return time.Time{}
	}
	s.updateLag()
	contestEnds := s.followContest(now)
	if late, ticked := run.Advance(now); ticked {
		s.countTick(now, late)
	}
	s.pingIfWanted(now)
	if run.Score() != run.lastScore {
		run.lastScore = run.Score()
		run.scoredAt = now
	}
	s.checkpoint(now)
	if run.Phase() == game.Over {
		s.finish(run.Snapshot().End, "", now)
	}
	// This comes last, so that a spectator who sees that the run is over can find its ending.
	if s.settings.Spectators {
		run.Broadcast(&s.feed)
	} else {
		s.feed.Publish(nil)
	}
	return wake.Earliest(run.Due(), contestEnds)
}

func (s *Session) updateLag() {
	roundTrip, ping := s.Line()
	s.run.SetLag(solo.Lag{RoundTrip: roundTrip, Compensate: s.settings.Compensation, Ping: ping})
}

func (s *Session) pingIfWanted(now time.Time) {
	switch wanted, urgent := s.run.WantsPing(now); {
	case wanted && urgent:
		s.Ping(s.visitor.Waker)
		s.updateLag()
	case wanted:
		s.Ping(nil)
	}
}
