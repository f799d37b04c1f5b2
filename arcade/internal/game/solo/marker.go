package solo

import (
	"time"

	"arcade.example/snake/engine"
)

const (
	// Below minLead most turns land at the head, and holding them all back would feel worse.
	minLead  = 30 * time.Millisecond
	mostLead = 4
)

// Marker is lag compensation for a shared board, which cannot be rewound. It shows a cell so far ahead of the head
// that any key pressed during the frame can arrive in time, and holds back those that come early.
type Marker struct{ RoundTrip, Interval time.Duration }

// Lead is how many cells ahead of the head it is. At 0 there is none.
func (m Marker) Lead() int {
	if m.RoundTrip < minLead {
		return 0
	}
	return min(mostLead, int((m.RoundTrip-2*slack)/m.Interval)+1)
}

// Aim returns the tick after which to make the turn of a key that has just arrived. The latest tick is of that age.
func (m Marker) Aim(tick int, age time.Duration) int {
	if m.Lead() == 0 {
		return tick
	}
	framesBehind := int((m.RoundTrip - slack - age + m.Interval - 1) / m.Interval)
	return tick + max(0, m.Lead()-max(0, framesBehind))
}

// Cell follows a head from a tick through the turns that wait. It moves twice in so many boosted ticks.
func (m Marker) Cell(head engine.Point, heading engine.Direction, tick, boosted int, turns TurnQueue) engine.Point {
	for ahead := 1; ahead <= m.Lead(); ahead++ {
		if turn := turns.At(tick + ahead); turn.Crosses(heading) {
			heading = turn
		}
		head = head.Toward(heading)
		if ahead <= boosted {
			head = head.Toward(heading)
		}
	}
	return head
}
