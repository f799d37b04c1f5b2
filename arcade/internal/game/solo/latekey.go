package solo

import (
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

// justTooLate is the most that a key can miss a crash by, and still have been meant to prevent it.
const justTooLate = 300 * time.Millisecond

// LateBy is how much earlier a key would have had to come to prevent the crash. It is 0 if none came just too late.
func (r *Run) LateBy() time.Duration { return r.lateBy }

// noteIfLate takes a key that arrived after the fatal step. Lag that is made up for does not count against the player.
func (r *Run) noteIfLate(direction engine.Direction, at time.Time) {
	fatal := r.game.Tick()
	late := at.Sub(r.shownAt(fatal)) - r.compensatedLag()
	// A tick takes one turn, so a snake that turned into its crash had no room for this key.
	tickWasFree := r.turns.At(fatal) == engine.Straight
	if r.lateBy > 0 || late < 0 || late > justTooLate || !tickWasFree {
		return
	}
	instead := r.gameAt(fatal - 1)
	instead.Step(direction)
	if !game.IsCrash(instead.End()) {
		r.lateBy = late.Truncate(time.Millisecond) + time.Millisecond // This rounds up, as 0 means no late key.
	}
}
