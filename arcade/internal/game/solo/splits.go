package solo

import (
	"time"

	"arcade.example/snake/engine"
)

// SplitApples is how many apples lie between two splits.
const SplitApples = 5

// Splits are a timed run's game times at each fifth apple.
type Splits []time.Duration

// Splits are those so far. They leave out an apple that a late turn could still miss.
func (r *Run) Splits() Splits {
	tick := r.game.Tick()
	soFar := engine.Record{Turns: r.turns[:r.turns.PlayedBy(tick)], LastTick: tick}
	splits := splitsOf(r.newGame(), soFar)
	return splits[:min(len(splits), r.Score()/SplitApples)]
}

// SplitsOf returns a stored run's, or none if its record is damaged.
func SplitsOf(record engine.Record) Splits {
	first, err := engine.NewGame(record.Setup)
	if err != nil {
		return nil
	}
	return splitsOf(first, record)
}

func splitsOf(first *engine.Game, record engine.Record) (splits Splits) {
	replay, err := first.Replay(record)
	if err != nil {
		return nil
	}
	for !replay.Done() {
		replay.Step()
		if played := replay.Game(); played.Score()/SplitApples > len(splits) {
			splits = append(splits, played.Elapsed())
		}
	}
	return splits
}
