package game

import (
	"time"

	"arcade.example/snake/engine"
)

// Slack is taken off a round trip before making up for it. A turn that lands a cell late feels better than one that
// lands before the frame that prompted it.
const Slack = time.Millisecond

const (
	// Below minLead most turns land at the head anyway, and holding them all back would feel worse.
	minLead  = 30 * time.Millisecond
	mostLead = 4
)

// Marker is lag compensation for a shared board, which cannot be rewound. It shows a cell so far ahead of the head
// that any key pressed during the frame can arrive in time, and holds back the keys that arrive early.
// The zero Marker compensates for nothing.
type Marker struct{ RoundTrip, Interval time.Duration }

// Lead is how many cells ahead of the head the marker is. At 0 it does not show.
func (m Marker) Lead() int {
	if m.RoundTrip < minLead {
		return 0
	}
	return min(mostLead, int((m.RoundTrip-2*Slack)/m.Interval)+1)
}

// Aim returns the tick after which to make the turn of a key that has just arrived. It takes the latest tick, and how
// long ago that was played.
func (m Marker) Aim(tick int, age time.Duration) int {
	if m.Lead() == 0 {
		return tick
	}
	framesBehind := int((m.RoundTrip - Slack - age + m.Interval - 1) / m.Interval)
	return tick + max(0, m.Lead()-max(0, framesBehind))
}

// Cell returns where the marker lies: it follows a head from a tick, through the turns that wait.
// The head moves twice in each of the first boosted ticks.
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
