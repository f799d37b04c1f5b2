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

// outcome is the part of a game that must never be shown and then taken back.
type outcome struct {
	score int
	end   engine.End
}

// rewindState is what a run needs to rewind.
type rewindState struct {
	lag Lag
	// base is where a rewind starts from. It is made, and catches up, only when one is needed.
	base *engine.Game
	// ticks is the clock's count. A rewind can end the game before it.
	ticks int
	shown [rewindTicks + 1]time.Time
	// floor is a tick that no rewind may undo.
	floor int

	// pending becomes settled at settleAt, when the last turn that could change it has arrived.
	settled, pending outcome
	settleAt         time.Time
	settleTick       int
	// heldAt is when a key began to arrive that may turn out to be a pause.
	heldAt time.Time
}

// SetLag gives the run the latest measurement.
func (r *Run) SetLag(lag Lag) {
	r.followPing(lag.Ping)
	r.lag = lag
}

// window is how long ago the frame was sent that a key arriving now answers.
func (h *rewindState) window() time.Duration {
	if !h.lag.Compensate || h.lag.RoundTrip < minRewind {
		return 0
	}
	return min(h.lag.RoundTrip-game.Slack, MaxRewind)
}

func (h *rewindState) markShown(now time.Time) { h.shown[h.ticks%len(h.shown)] = now }

func (h *rewindState) shownAt(tick int) time.Time { return h.shown[tick%len(h.shown)] }

// tickShownAt returns the latest frame sent by then, as far back as a rewind may go.
func (h *rewindState) tickShownAt(t time.Time) int {
	tick := h.ticks
	for tick > max(h.floor, h.ticks-rewindTicks) && h.shownAt(tick).After(t) {
		tick--
	}
	return tick
}

// dying is true between a fatal step and its becoming final. The clock waits,
// and the snake is shown where it was.
func (r *Run) dying() bool { return r.phase == game.Running && r.game.End() != "" }

func (r *Run) play(g *engine.Game) { g.Step(r.turns.At(g.Tick() + 1)) }

func (r *Run) step(now time.Time) {
	r.play(r.game)
	r.ticks++
	r.markShown(now)
	r.evidence.Compensated = r.evidence.Compensated || r.window() > 0
	r.reconsider(now)
}

func (r *Run) replayTo(tick int) {
	if r.base == nil {
		r.base = r.newGame()
	}
	for r.base.Tick() < r.ticks-rewindTicks {
		r.play(r.base)
	}
	r.game = r.base.Clone()
	for r.game.Tick() < tick && r.game.End() == "" {
		r.play(r.game)
	}
}

// goBackTo makes a tick the latest, with the snake alive.
func (r *Run) goBackTo(tick int) {
	r.ticks = tick
	r.replayTo(tick)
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
	r.replayTo(r.ticks)
	if wasDying && !r.dying() {
		// This frame is new to the player, who gets most of a tick to take it in.
		r.markShown(now)
		r.due = game.NextTick(r.due.Add(-r.game.Interval()), now, r.game.Interval())
	}
	r.reconsider(now)
}

func (r *Run) reconsider(now time.Time) {
	if latest := (outcome{r.game.Score(), r.game.End()}); latest != r.pending {
		r.pending, r.settleAt, r.settleTick = latest, now.Add(r.window()), r.ticks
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
func (h *rewindState) finalAt() time.Time {
	if end := h.heldAt.Add(maxHold); end.After(h.settleAt) {
		return end
	}
	return h.settleAt
}

func (r *Run) settle(now time.Time) {
	due := r.pending != r.settled && !now.Before(r.finalAt())
	r.awaitsReply = due && r.crashUnconfirmed()
	if !due || r.awaitsReply {
		return
	}
	r.settled, r.floor = r.pending, r.settleTick
	if r.settled.end != "" {
		r.Stop(r.settled.end, now)
	}
}
