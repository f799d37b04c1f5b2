// Package solo plays one player's run in time: its clock, its turns, and what makes up for a slow or stalled line.
// A [Run] has no goroutine: its owner tells it what time it is.
package solo

import (
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

const (
	maxPauses     = 1000
	countdownFrom = 3
	countdownStep = 400 * time.Millisecond
)

// Run is a solo game being played. It is not safe for concurrent use.
type Run struct {
	variant game.Variant
	setup   engine.Setup
	// newGame makes the game at its first tick.
	newGame  func() *engine.Game
	game     *engine.Game
	turns    game.TurnQueue
	evidence Evidence
	rewindState
	lineState

	phase game.Phase
	// due is the time of the next tick, or of the countdown's next number.
	due       time.Time
	countdown int
	pausedAt  time.Time
	end       engine.End
	lateBy    time.Duration
}

// NewRun returns a ranked run, which waits for its first key.
func NewRun(setup engine.Setup) (*Run, error) {
	first, err := engine.NewGame(setup)
	if err != nil {
		return nil, err
	}
	newGame := func() *engine.Game {
		again, _ := engine.NewGame(setup) // This setup has made a game before.
		return again
	}
	return &Run{variant: game.SoloIn(setup.Mode), setup: setup, newGame: newGame, game: first}, nil
}

// NewUnrankedRun is for a game that no [engine.Setup] describes: a practice run, or a race.
func NewUnrankedRun(variant game.Variant, first *engine.Game) *Run {
	return &Run{variant: variant, newGame: first.Clone, game: first.Clone()}
}

// Phase is where the run is in its life.
func (r *Run) Phase() game.Phase { return r.phase }

// Score leaves out an apple that a late turn could still miss.
func (r *Run) Score() int { return r.settled.score }

// Due returns when to call Advance next, or zero if the run will not change by itself.
func (r *Run) Due() time.Time {
	switch {
	case r.awaitsReply:
		return r.replyDue(crashPatience)
	case r.pending != r.settled && (r.dying() || r.finalAt().Before(r.due)):
		return r.finalAt()
	}
	return r.due
}

// Steer takes a direction key that arrived at a time. The first starts the
// run, unless it points back into the snake, which would set off the other way.
func (r *Run) Steer(direction engine.Direction, at time.Time) {
	r.release(at)
	if game.IsCrash(r.game.End()) {
		r.noteIfLate(direction, at)
	}
	heading := r.game.Snake().Heading()
	if r.phase == game.Waiting && (direction == heading || direction.Crosses(heading)) {
		r.start(at)
		r.seeAll(at)
	}
	if r.phase != game.Running && r.phase != game.Countdown {
		return
	}
	r.heardKey(at)
	// The key answers the frame that was sent a round trip before it arrived.
	seen := r.tickShownAt(at.Add(-r.compensatedLag()))
	tick, added := r.turns.Add(direction, heading, seen)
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
	r.phase = game.Running
	r.countdown = 0
	r.due = now.Add(r.game.Interval())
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
	if r.phase == game.Countdown {
		r.countdown--
		r.due = now.Add(countdownStep)
		if r.countdown == 0 {
			r.start(now)
		}
		return 0, false
	}
	late = now.Sub(r.due)
	r.step(now)
	if r.phase == game.Running {
		r.due = game.NextTick(r.due, now, r.game.Interval())
		if !r.dying() && (r.ticks == engine.MaxTicks || len(r.turns) == engine.MaxTurns) {
			r.Stop(engine.EndQuit, now)
		}
	}
	return late, true
}

// Pause hides the board and stops the clock, as of the time that its key arrived. It drops the turns that were waiting,
// as the player will have forgotten them. A key that arrives within a round trip of a crash was pressed before that
// crash showed, so it takes the crash back. A later key does not, even while the crash awaits a ping's reply.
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
	return (r.phase == game.Running || r.phase == game.Countdown) && r.game.End() != engine.EndWin
}

func (r *Run) pause(at time.Time) {
	r.dropUnplayedTurns()
	r.halt(game.Paused)
	r.floor = r.ticks
	r.pausedAt = at
}

// halt stops the clock, and makes the latest outcome final.
func (r *Run) halt(phase game.Phase) {
	r.phase = phase
	r.due = time.Time{}
	r.countdown = 0
	r.settled = r.pending
	r.awaitsReply = false
}

// Resume shows the board again and counts down.
func (r *Run) Resume(now time.Time) {
	if r.phase == game.Paused {
		r.recordPause(now)
		r.markShown(now)
		r.seeAll(now)
		r.phase = game.Countdown
		r.countdown = countdownFrom
		r.due = now.Add(countdownStep)
		r.rescued = false
	}
}

func (r *Run) recordPause(now time.Time) {
	r.evidence.Pauses = append(r.evidence.Pauses, Pause{Tick: r.ticks, MS: int(now.Sub(r.pausedAt).Milliseconds())})
}

// Stop ends the run now. If the rules have just ended it, that end is recorded, not the one given.
func (r *Run) Stop(why engine.End, now time.Time) {
	if r.phase == game.Over {
		return
	}
	if r.phase == game.Paused {
		r.recordPause(now)
	}
	r.end = r.game.End()
	if r.end == "" {
		r.end = why
	}
	r.halt(game.Over)
	r.dropUnplayedTurns()
}

func (r *Run) dropUnplayedTurns() {
	if played := r.turns.PlayedBy(r.game.Tick()); played < len(r.turns) {
		// A checkpoint may share these lists, so the next turn must not overwrite the dropped ones.
		r.turns = slices.Clip(r.turns[:played])
		r.evidence.Turns = slices.Clip(r.evidence.Turns[:played])
	}
}
