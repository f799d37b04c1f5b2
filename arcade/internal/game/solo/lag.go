package solo

import (
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

const (
	// MaxRewind is the most lag that is made up for, however slow a client claims to be.
	MaxRewind = 250 * time.Millisecond
	// rewindTicks covers MaxRewind, or the wait to tell Esc from an arrow, at the fastest tick.
	rewindTicks = 6
	// maxHold ends a hold that no key has followed.
	maxHold = 500 * time.Millisecond
	// Below minRewind a round trip is mostly noise, and not worth a correction.
	minRewind = 4 * time.Millisecond
)

// Lag is what is known of a player's connection.
type Lag struct {
	// RoundTrip is 0 when unknown.
	RoundTrip  time.Duration
	Compensate bool
	Ping       Ping
}

// outcome is the part of a game that must never be shown and then taken back by a rewind.
type outcome struct {
	score int
	end   engine.End
}

// rewindState makes up for lag. A key answers the frame that its player saw a round trip ago, so its turn is made at
// that frame's tick, and the ticks since are played again.
type rewindState struct {
	lag Lag
	// base is the game that a rewind starts from. It is made, and brought up to date, only when a rewind needs it.
	base *engine.Game
	// ticks counts those that the clock has played. A rewind can end the game at an earlier one.
	ticks int
	// shown is a ring of the times at which the last few ticks were sent.
	shown [rewindTicks + 1]time.Time
	// floor is the latest tick that no rewind may undo.
	floor int

	// settled is the outcome on show. pending is the game's own, reached at settleTick. It becomes settled at settleAt,
	// by when any turn that could change it has arrived.
	settled, pending outcome
	settleAt         time.Time
	settleTick       int
	// heldAt is when an ESC byte arrived that may be the Esc key, which pauses, or only the start of an arrow.
	heldAt time.Time
}

// SetLag gives the run the latest measurement.
func (r *Run) SetLag(lag Lag) {
	r.followPing(lag.Ping)
	r.lag = lag
}

// compensatedLag is how long ago the frame was sent that a key arriving now answers.
func (s *rewindState) compensatedLag() time.Duration {
	if !s.lag.Compensate || s.lag.RoundTrip < minRewind {
		return 0
	}
	return min(s.lag.RoundTrip-game.Slack, MaxRewind)
}

func (s *rewindState) markShown(now time.Time) { s.shown[s.ticks%len(s.shown)] = now }

func (s *rewindState) shownAt(tick int) time.Time { return s.shown[tick%len(s.shown)] }

// tickShownAt returns the latest frame sent by then, as far back as a rewind may go.
func (s *rewindState) tickShownAt(t time.Time) int {
	tick := s.ticks
	for tick > max(s.floor, s.ticks-rewindTicks) && s.shownAt(tick).After(t) {
		tick--
	}
	return tick
}

// dying is true between the game's last step and that outcome's becoming final. The clock waits,
// and the snake is shown where it was.
func (r *Run) dying() bool { return r.phase == game.Running && r.game.End() != "" }

func (r *Run) play(g *engine.Game) { g.Step(r.turns.At(g.Tick() + 1)) }

func (r *Run) step(now time.Time) {
	r.play(r.game)
	r.ticks++
	r.markShown(now)
	r.evidence.Compensated = r.evidence.Compensated || r.compensatedLag() > 0
	r.updateOutcome(now)
}

// gameAt plays one of the last few ticks again, and returns the game as it then was.
func (r *Run) gameAt(tick int) *engine.Game {
	if r.base == nil {
		r.base = r.newGame()
	}
	for r.base.Tick() < r.ticks-rewindTicks {
		r.play(r.base)
	}
	g := r.base.Clone()
	for g.Tick() < tick && g.End() == "" {
		r.play(g)
	}
	return g
}

// goBackTo makes a tick the latest, with the snake alive.
func (r *Run) goBackTo(tick int) {
	r.ticks = tick
	r.game = r.gameAt(tick)
	r.lateBy = 0
	r.pending = outcome{score: r.game.Score()}
}

func (r *Run) lastTickAlive() int {
	if r.dying() {
		return r.game.Tick() - 1
	}
	return r.ticks
}

// rewind plays the last few ticks again, with a turn that arrived late.
func (r *Run) rewind(now time.Time) {
	wasDying := r.dying()
	r.game = r.gameAt(r.ticks)
	if wasDying && !r.dying() {
		// This frame is new to the player, who gets most of a tick to take it in.
		r.markShown(now)
		r.due = game.NextTick(r.due.Add(-r.game.Interval()), now, r.game.Interval())
	}
	r.updateOutcome(now)
}

// updateOutcome follows a change in the game.
func (r *Run) updateOutcome(now time.Time) {
	if latest := (outcome{r.game.Score(), r.game.End()}); latest != r.pending {
		r.pending = latest
		r.settleAt = now.Add(r.compensatedLag())
		r.settleTick = r.ticks
	}
	r.settle(now)
}

// Hold keeps what happens next from becoming final, so that a Pause with the
// same time can still go back to it. The clock runs on, and any other key ends the hold.
func (r *Run) Hold(at time.Time) {
	r.release(at)
	r.heldAt = at
}

func (r *Run) release(now time.Time) {
	r.heldAt = time.Time{}
	r.settle(now)
}

// finalAt is when the pending outcome can no longer change.
func (s *rewindState) finalAt() time.Time {
	if end := s.heldAt.Add(maxHold); end.After(s.settleAt) {
		return end
	}
	return s.settleAt
}

// settle makes the pending outcome final, if it is time to.
func (r *Run) settle(now time.Time) {
	due := r.pending != r.settled && !now.Before(r.finalAt())
	r.awaitsReply = due && r.crashUnconfirmed()
	if !due || r.awaitsReply {
		return
	}
	r.settled = r.pending
	r.floor = r.settleTick
	if r.settled.end != "" {
		r.Stop(r.settled.end, now)
	}
}
