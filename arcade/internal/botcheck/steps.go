package botcheck

import (
	"iter"
	"slices"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/engine"
)

// key is the timing of one turn.
type key struct {
	solo.Timing
	tickMS int
	// pressedMS is how long after its frame it was pressed, as lag compensation reckoned it.
	pressedMS int
	// follows is set if the tick before had a turn too. The key may then have waited in the queue.
	follows bool
}

// step is one tick, from the player's point of view.
type step struct {
	direction engine.Direction
	// key is nil without a turn.
	key *key
	// apple counts from 1, and eats is set on the step that reaches it.
	apple int
	eats  bool
	// The frame was on screen from fromMS to untilMS after the apple appeared. They are negative for a frame before that.
	fromMS, untilMS int
	// studied is set if the game stood still, at its start or in a pause, while the player could plan for this apple.
	studied bool
}

// studyTicks is how far ahead of a pause the player may have seen. A pause takes back a few ticks.
const studyTicks = 6

// steps yields each step before the replay plays it.
func steps(replay *engine.Replay, result solo.Result) iter.Seq[step] {
	return func(yield func(step) bool) {
		var (
			game       = replay.Game()
			turns      = result.Record.Turns
			timings    = result.Evidence.Turns
			studied    = studiedTicks(result.Evidence)
			now        = step{apple: 1, studied: true}
			lateByMS   int // how long after this frame the latest key arrived
			heldBackMS int // how long lag compensation delays showing a new apple
		)
		for next := 0; !replay.Done(); replay.Step() {
			tickMS := int(game.Interval().Milliseconds())
			now.direction = game.Snake().Heading()
			now.key = nil
			if next < len(timings) {
				heldBackMS = lagMS(result.Evidence, timings[next])
			}
			if next < len(turns) && turns[next].Tick == game.Tick()+1 {
				now.direction = turns[next].Direction
				// The key that starts a run starts the clock too, so it has no phase.
				if game.Tick() > 0 && next < len(timings) {
					lateByMS = timings[next].Rewind*tickMS + timings[next].PhaseMS
					now.key = &key{Timing: timings[next], tickMS: tickMS, pressedMS: lateByMS - heldBackMS,
						follows: next > 0 && turns[next-1].Tick == game.Tick()}
				}
				next++
			}
			ahead := board{game, game.Wraps()}.next(game.Snake().Head(), now.direction)
			now.eats = slices.Contains(board{Game: game}.apples(), ahead)
			now.untilMS = now.fromMS + tickMS
			now.studied = now.studied || studied[game.Tick()]
			if !yield(now) {
				return
			}
			now.fromMS = now.untilMS
			lateByMS = max(0, lateByMS-tickMS)
			if now.eats {
				// The next apple shows a round trip after the server learns of this meal.
				now = step{apple: now.apple + 1, fromMS: -lateByMS - heldBackMS}
			}
		}
	}
}

// lagMS is the part of a round trip that the server made up for.
func lagMS(evidence solo.Evidence, timing solo.Timing) int {
	if !evidence.Compensated {
		return 0
	}
	return min(timing.RoundTripMS, int(solo.MaxRewind.Milliseconds()))
}

// studiedTicks returns the ticks that a pause or a rescue let the player see before playing them.
// A resume is recorded as a pause.
func studiedTicks(evidence solo.Evidence) map[int]bool {
	studied := map[int]bool{}
	mark := func(from, ticks int) {
		for tick := from; tick <= from+ticks+studyTicks; tick++ {
			studied[tick] = true
		}
	}
	for _, pause := range evidence.Pauses {
		mark(pause.Tick, 0)
	}
	for _, rescue := range evidence.Rescues {
		mark(rescue.Tick, rescue.TakenBack)
	}
	return studied
}
