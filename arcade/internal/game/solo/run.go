// Package solo is a game in time: the clock, the turn queue, lag and
// spectators. A [Run] has no goroutine: its owner tells it what time it is.
package solo

import (
	"slices"
	"time"

	"arcade.example/snake/engine"
)

// Phase is where a run is in its life.
type Phase uint8

// A run is Ready until the first direction key.
const (
	Ready Phase = iota
	Running
	Paused
	Countdown
	Over
)

const (
	maxPauses     = 1000
	countdownFrom = 3
	countdownStep = 400 * time.Millisecond
)

// Run is a solo game being played. It is not safe for concurrent use.
type Run struct {
	setup engine.Setup
	// begin makes the game at its first tick.
	begin    func() *engine.Game
	game     *engine.Game
	turns    TurnQueue
	evidence Evidence
	history
	signs

	phase    Phase
	due      time.Time // of the next tick, or of the countdown's next number
	count    int
	pausedAt time.Time
	end      engine.End
}

// NewRun returns a run that is ready.
func NewRun(setup engine.Setup) (*Run, error) {
	if _, err := engine.NewGame(setup); err != nil {
		return nil, err
	}
	return NewRunOn(setup, func() *engine.Game {
		game, _ := engine.NewGame(setup) // it has made this game before
		return game
	}), nil
}

// NewRunOn is for a game that its setup only names, such as a race.
func NewRunOn(setup engine.Setup, begin func() *engine.Game) *Run {
	return &Run{setup: setup, begin: begin, game: begin()}
}

// Replay plays the run back, once it is over.
func (r *Run) Replay() (*engine.Replay, error) { return r.begin().Replay(r.Result().Record) }

// Outline is a board's size in cells, and the kind of its edge.
type Outline struct {
	Width, Height int
	Wraps         bool
}

// OutlineOf returns a game's.
func OutlineOf(game *engine.Game) Outline {
	width, height := game.Size()
	return Outline{width, height, game.Wraps()}
}

// Frame is what to show of a run.
type Frame struct {
	Mode engine.Mode
	// Game is nil while the board is hidden, and Outline is then all that shows.
	Game    *engine.Game
	Outline Outline
	Phase   Phase
	// Score leaves out an apple that a late turn could still miss, and
	// HideApple holds back the one after it.
	Score     int
	HideApple bool
	Count     int
	End       engine.End
	// Due is when the run next changes by itself, or zero if it will not.
	Due time.Time
}

// Frame returns the present moment. Its Game moves on with the run.
func (r *Run) Frame() Frame {
	f := Frame{Mode: r.setup.Mode, Game: r.game, Outline: OutlineOf(r.game), Phase: r.phase, Score: r.settled.score,
		HideApple: r.pending.score != r.settled.score, Count: r.count, End: r.end, Due: r.due}
	if r.phase == Paused {
		f.Game = nil
	}
	if r.overtime {
		f.Due = r.answerDue(crashPatience)
	} else if r.pending != r.settled && (r.dying() || r.finalAt().Before(r.due)) {
		f.Due = r.finalAt()
	}
	return f
}

// Steer takes a direction key that arrived at a time. The first starts the
// run, unless it points back into the snake, which would set off the other way.
func (r *Run) Steer(direction engine.Direction, at time.Time) {
	r.release(at)
	if heading := r.game.Snake().Heading(); r.phase == Ready && (direction == heading || direction.Crosses(heading)) {
		r.start(at)
		r.seeAll(at)
	}
	if r.phase != Running && r.phase != Countdown {
		return
	}
	r.heardKey(at)
	// Keys that came before this one may have been read after a tick that came later.
	seen := r.tickShownAt(at.Add(-r.window()))
	tick, added := r.turns.Add(direction, r.game.Snake().Heading(), seen)
	if !added {
		return
	}
	rewind := max(0, r.ticks-tick+1)
	r.evidence.Turns = append(r.evidence.Turns, Timing{
		PhaseMS:     int(at.Sub(r.shownAt(r.tickShownAt(at))).Milliseconds()),
		RoundTripMS: int(r.lag.RoundTrip.Milliseconds()),
		Rewind:      rewind,
	})
	if rewind > 0 {
		r.rewind(at)
	}
}

func (r *Run) start(now time.Time) {
	r.phase, r.count, r.due = Running, 0, now.Add(r.game.Interval())
	r.markShown(now)
}

// Advance plays what is due, which is one tick at most. It reports whether it
// played one, and how late.
func (r *Run) Advance(now time.Time) (late time.Duration, ticked bool) {
	r.settle(now)
	r.rescueIfStalled(now)
	if r.due.IsZero() || now.Before(r.due) || r.dying() {
		return 0, false
	}
	if r.phase == Countdown {
		r.count, r.due = r.count-1, now.Add(countdownStep)
		if r.count == 0 {
			r.start(now)
		}
		return 0, false
	}
	late = now.Sub(r.due)
	r.step(now)
	if r.phase == Running {
		r.due = NextTick(r.due, now, r.game.Interval())
		if !r.dying() && (r.ticks == engine.MaxTicks || len(r.turns) == engine.MaxTurns) {
			r.Stop(engine.EndQuit, now)
		}
	}
	return late, true
}

// NextTick keeps to the schedule, so lateness never adds up. After a stall it
// starts a new one rather than catch up in a burst.
func NextTick(due, now time.Time, interval time.Duration) time.Time {
	if now.Sub(due) > interval/2 {
		return now.Add(interval)
	}
	return due.Add(interval)
}

// Pause hides the board and stops the clock, as of the time that its key arrived.
// Turns that were waiting are dropped, as the player will have forgotten them. A
// pause that arrives while a crash is not yet final was pressed before it, and takes it back.
// One that waits only for an answer is past that.
func (r *Run) Pause(at time.Time) {
	if !at.Equal(r.heldAt) {
		r.release(at)
	}
	if !r.moving() || r.dying() && at.After(r.settleAt) {
		return
	}
	if len(r.evidence.Pauses) >= maxPauses {
		r.Stop(engine.EndQuit, at)
		return
	}
	if tick := min(r.tickShownAt(at), r.lastTickAlive()); tick < r.ticks {
		r.goBackTo(tick)
	}
	r.pause(at)
}

// moving is true while the clock runs, and the game is not won.
func (r *Run) moving() bool {
	return (r.phase == Running || r.phase == Countdown) && r.game.End() != engine.EndWin
}

func (r *Run) pause(at time.Time) {
	r.dropUnplayedTurns()
	r.settled, r.floor, r.overtime = r.pending, r.ticks, false
	r.phase, r.due, r.count, r.pausedAt = Paused, time.Time{}, 0, at
}

// Resume shows the board again and counts down.
func (r *Run) Resume(now time.Time) {
	if r.phase == Paused {
		r.recordPause(now)
		r.markShown(now)
		r.seeAll(now)
		r.phase, r.count, r.due, r.rescued = Countdown, countdownFrom, now.Add(countdownStep), false
	}
}

func (r *Run) recordPause(now time.Time) {
	r.evidence.Pauses = append(r.evidence.Pauses, Pause{Tick: r.ticks, MS: int(now.Sub(r.pausedAt).Milliseconds())})
}

// Stop ends the run now. If the rules have just ended it, theirs is the reason.
func (r *Run) Stop(why engine.End, now time.Time) {
	if r.phase == Over {
		return
	}
	if r.phase == Paused {
		r.recordPause(now)
	}
	r.end = r.game.End()
	if r.end == "" {
		r.end = why
	}
	r.phase, r.due, r.count, r.settled, r.overtime = Over, time.Time{}, 0, r.pending, false
	r.dropUnplayedTurns()
}

func (r *Run) dropUnplayedTurns() {
	if played := r.turns.playedBy(r.game.Tick()); played < len(r.turns) {
		// A checkpoint may share them, so the next turn must not take their place.
		r.turns, r.evidence.Turns = slices.Clip(r.turns[:played]), slices.Clip(r.evidence.Turns[:played])
	}
}
