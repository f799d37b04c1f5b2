package solo

import (
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

// SplitApples is how many apples lie between two splits.
const SplitApples = 5

// Splits are a timed run's game times at each fifth apple.
type Splits []time.Duration

// Splits are those so far. They leave out an apple that a late turn could still miss.
func (r *Run) Splits() Splits {
	splits := splitsOf(r.newGame(), r.turns, r.game.Tick())
	return splits[:min(len(splits), r.Score()/SplitApples)]
}

// SplitsOf returns a stored run's, or none if its record is damaged.
func SplitsOf(record engine.Record) Splits {
	first, err := engine.NewGame(record.Setup)
	if err != nil {
		return nil
	}
	return splitsOf(first, record.Turns, min(record.LastTick, engine.MaxTicks))
}

func splitsOf(g *engine.Game, turns game.TurnQueue, lastTick int) (splits Splits) {
	for g.Tick() < lastTick && g.End() == "" {
		g.Step(turns.At(g.Tick() + 1))
		if g.Score()/SplitApples > len(splits) {
			splits = append(splits, g.Elapsed())
		}
	}
	return splits
}
