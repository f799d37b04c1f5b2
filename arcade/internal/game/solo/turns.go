package solo

import (
	"slices"

	"arcade.example/snake/engine"
)

const maxWaitingTurns = 2

// TurnQueue is a snake's turns, played and waiting, in solo and in versus alike.
type TurnQueue []engine.Turn

// Add gives a key the first free tick after the one that its player had seen. It drops a
// key that is no turn by then, or that finds the queue full. Heading counts only while there is no turn yet.
func (q *TurnQueue) Add(direction, heading engine.Direction, seen int) (tick int, added bool) {
	last := engine.Turn{Direction: heading}
	if n := len(*q); n > 0 {
		last = (*q)[n-1]
	}
	tick = max(seen, last.Tick) + 1
	if !direction.Crosses(last.Direction) || tick > seen+maxWaitingTurns || len(*q) == engine.MaxTurns {
		return 0, false
	}
	*q = append(*q, engine.Turn{Tick: tick, Direction: direction})
	return tick, true
}

// At returns the direction to step in at a tick, which for most is Straight.
func (q TurnQueue) At(tick int) engine.Direction {
	if n := len(q); n == 0 || q[n-1].Tick < tick {
		return engine.Straight
	}
	if i, found := slices.BinarySearchFunc(q, tick, func(t engine.Turn, tick int) int { return t.Tick - tick }); found {
		return q[i].Direction
	}
	return engine.Straight
}

// playedBy counts the turns that were made up to a tick.
func (q TurnQueue) playedBy(tick int) int {
	n := len(q)
	for n > 0 && q[n-1].Tick > tick {
		n--
	}
	return n
}
