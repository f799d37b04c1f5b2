package botcheck

import (
	"math/rand/v2"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/engine"
)

const ms = time.Millisecond

// delay draws a time, given how long the frame still stands.
type delay func(left time.Duration, random *rand.Rand) time.Duration

// player is a simulated program or person.
type player struct {
	steer pilot
	// beat is when a key is pressed after its frame. Outside the tick, the turn slips by a cell.
	beat delay
	// notice is the time from a new apple to its answer. If nil, the answer waits for the next frame's beat.
	notice delay
	// blind steers on the frame after a meal, if the next apple has not been noticed. It may be nil.
	blind pilot
	// byHeart knows each apple before it shows.
	byHeart bool
	// detours is the share of routes on which a turn, if one is left after the answer, is a cell late.
	detours   float64
	roundTrip time.Duration
}

type press struct {
	at        time.Time
	direction engine.Direction
}

// simulation is a player at a real [solo.Run], with lag compensation on.
type simulation struct {
	player
	random *rand.Rand
	run    *solo.Run
	// mind is the game with the keys that the server has yet to receive, which are in turns.
	mind  *engine.Game
	turns game.TurnQueue
	// A key is planned, then pressed, and is then in flight until it arrives.
	planned, inFlight []press
	now, frameAt      time.Time
	// shown and noticed are the score when an apple was last shown, and last noticed.
	shown, noticed int
	noticeAt       time.Time
	nextBeat       time.Duration
	stray          bool
}

// simulate plays until a score, a crash, or a long time without an apple.
func simulate(p player, mode engine.Mode, seed uint64, apples int) solo.Result {
	run, err := solo.NewRun(engine.Setup{Rules: engine.Rules, Mode: mode, Seed: seed})
	if err != nil {
		panic(err)
	}
	s := simulation{player: p, random: rand.New(rand.NewPCG(seed, 1)), run: run, now: time.Unix(1_000_000, 0)}
	run.SetLag(solo.Lag{RoundTrip: p.roundTrip, Compensate: true})
	run.Steer(engine.Right, s.now)
	s.mind, s.frameAt = run.Snapshot().Game.Clone(), s.now
	for run.Phase() != game.Over && run.Score() < apples && run.Snapshot().Game.Tick() < cells*(run.Score()+1) {
		s.awaitEvent(run.Due())
		s.look()
	}
	run.Stop(engine.EndQuit, s.now)
	return run.Result()
}

func (s *simulation) awaitEvent(due time.Time) {
	act := func() { s.run.Advance(s.now) }
	s.now = due
	if len(s.inFlight) > 0 && !s.inFlight[0].at.After(s.now) {
		s.now, act = s.inFlight[0].at, func() {
			s.run.Steer(s.inFlight[0].direction, s.now)
			s.inFlight = s.inFlight[1:]
		}
	}
	if len(s.planned) > 0 && s.planned[0].at.Before(s.now) {
		s.now, act = s.planned[0].at, func() {
			s.send(s.planned[0].direction)
			s.planned = s.planned[1:]
		}
	}
	if !s.noticeAt.IsZero() && s.noticeAt.Before(s.now) {
		s.now, act = s.noticeAt, s.answer
	}
	act()
}

func (s *simulation) send(d engine.Direction) {
	if _, added := s.turns.Add(d, s.mind.Snake().Heading(), s.mind.Tick()); added {
		s.inFlight = append(s.inFlight, press{s.now.Add(s.roundTrip), d})
	}
}

func (s *simulation) answer() {
	s.noticeAt, s.noticed = time.Time{}, s.shown
	if s.turns.At(s.mind.Tick()+1) == engine.Straight && s.noticed == s.mind.Score() {
		s.planned = nil
		s.send(s.steer(s.mind, s.random))
	}
}

func (s *simulation) look() {
	f, before := s.run.Snapshot(), s.mind.Score()
	moved := f.Game.End() == "" && f.Game.Tick() > s.mind.Tick()
	for moved && s.mind.Tick() < f.Game.Tick() && s.mind.End() == "" {
		s.mind.Step(s.turns.At(s.mind.Tick() + 1))
	}
	if moved {
		s.frameAt = s.now
		if len(s.inFlight) == 0 {
			s.mind, s.turns = f.Game.Clone(), s.run.Result().Record.Turns
		}
	}
	if f.Score > s.shown && !f.MealPending {
		s.shown, s.stray = f.Score, s.random.Float64() < s.detours
		if s.notice == nil {
			s.noticed = s.shown
		} else {
			left := max(ms, s.frameAt.Add(s.mind.Interval()).Sub(s.now))
			s.noticeAt = s.now.Add(max(0, s.notice(left, s.random)))
		}
	}
	if moved && len(s.planned) == 0 {
		s.plan(s.mind.Score() > before)
	}
}

// plan chooses this frame's key, and the next frame's too if that will be pressed early.
func (s *simulation) plan(ate bool) {
	tick := s.mind.Interval()
	beat := s.nextBeat
	s.nextBeat = s.beat(tick, s.random)
	d := s.turns.At(s.mind.Tick() + 1)
	if d == engine.Straight {
		d = s.choose(s.mind, ate)
		if d.Crosses(s.mind.Snake().Heading()) {
			s.planned = append(s.planned, press{s.now.Add(max(0, beat)), d})
		}
	}
	if s.nextBeat < 0 {
		ahead := s.mind.Clone()
		ahead.Step(d)
		if d := s.choose(ahead, ahead.Score() > s.mind.Score()); d.Crosses(ahead.Snake().Heading()) {
			s.planned = append(s.planned, press{s.now.Add(max(0, beat, tick+s.nextBeat)), d})
		}
	}
}

func (s *simulation) choose(g *engine.Game, ate bool) engine.Direction {
	switch knows := s.byHeart || s.noticed == g.Score(); {
	case g.End() != "":
		return engine.Straight
	case !knows && ate && s.blind != nil:
		return s.blind(g, s.random)
	case !knows:
		return coast(g, s.random)
	}
	d := s.steer(g, s.random)
	if s.stray && d.Crosses(g.Snake().Heading()) {
		s.stray = false
		return coast(g, s.random)
	}
	return d
}
