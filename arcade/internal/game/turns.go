package game

import (
	"slices"
	"time"

	"arcade.example/snake/engine"
)

const maxWaitingTurns = 2

// TurnQueue is a snake's turns in the order of their ticks: those that were played, and then those that wait.
type TurnQueue []engine.Turn

// Add queues a turn for the first free tick after the one that its player had seen. It drops a key that would be no
// turn by then, or that finds the queue full. The snake's heading matters only while the queue is empty.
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

// At returns the direction to step in at a tick, which is Straight for a tick without a turn.
func (q TurnQueue) At(tick int) engine.Direction {
	if n := len(q); n == 0 || q[n-1].Tick < tick {
		return engine.Straight
	}
	i, found := slices.BinarySearchFunc(q, tick, func(t engine.Turn, tick int) int { return t.Tick - tick })
	if !found {
		return engine.Straight
	}
	return q[i].Direction
}

// PlayedBy counts the turns that were made up to a tick.
func (q TurnQueue) PlayedBy(tick int) int {
	n := len(q)
	for n > 0 && q[n-1].Tick > tick {
		n--
	}
	return n
}

// NextTick returns when to play the tick after one that was due then and is played now. It keeps to the schedule, so
// that lateness never adds up. After a long delay it starts a new schedule, rather than catch up in a burst.
func NextTick(due, now time.Time, interval time.Duration) time.Time {
	if now.Sub(due) > interval/2 {
		return now.Add(interval)
	}
	return due.Add(interval)
}
