package metrics

import (
	"math"
	"sync"
	"time"
)

const (
	// A tick stumbles if it is later than this. The node is calm when none has for calmTime.
	stumble  = 8 * time.Millisecond
	calmTime = 20 * time.Millisecond

	// A node is behind once behindShare of recent ticks were later than tooLate, which takes
	// longer than a usual garbage collection, and until that falls to caughtUpShare.
	tooLate                    = 20 * time.Millisecond
	behindShare, caughtUpShare = 0.2, 0.05
	// A tick's weight falls to 1/e in memory. Among fewer than leastTicks, late ones say little of the load.
	memory     = 2 * time.Second
	leastTicks = 1000
	fadeGap    = 100 * time.Millisecond
)

// Pace follows whether a node's games keep time. Its zero value is ready to use.
type Pace struct {
	mu                  sync.Mutex
	stumbledAt, fadedAt time.Time
	ticks, lateTicks    float64
	behind              bool
}

// Ticked counts a tick of any game, by how long after its time it was played.
func (m *Metrics) Ticked(now time.Time, late time.Duration) {
	m.TickLateness.Observe(late.Seconds())
	p := &m.Pace
	p.mu.Lock()
	defer p.mu.Unlock()
	p.fade(now)
	p.ticks++
	if late > stumble && p.ticks > leastTicks {
		p.stumbledAt = now
	}
	if late > tooLate {
		p.lateTicks++
	}
}

func (p *Pace) fade(now time.Time) {
	if gap := now.Sub(p.fadedAt); gap >= fadeGap {
		weight := math.Exp(-float64(gap) / float64(memory))
		p.ticks, p.lateTicks, p.fadedAt = p.ticks*weight, p.lateTicks*weight, now
		share := p.lateTicks / max(p.ticks, leastTicks)
		p.behind = share > behindShare || p.behind && share > caughtUpShare
	}
}

// CalmAt is when the node will be calm, unless another tick stumbles.
func (p *Pace) CalmAt() time.Time {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.stumbledAt.Add(calmTime)
}

// Load returns the recent ticks a second, and whether they have been late for longer than a hiccup.
func (p *Pace) Load() (ticks float64, behind bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.fade(time.Now())
	return p.ticks / memory.Seconds(), p.behind
}
