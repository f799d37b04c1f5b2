package metrics

import (
	"math"
	"sync"
	"time"
)

const (
	// The node is calm once no tick has been later than calmLimit for calmTime.
	calmLimit = 8 * time.Millisecond
	calmTime  = 20 * time.Millisecond

	// A node is behind once more than behindShare of its recent ticks were later than tooLate, and until that share
	// falls to caughtUpShare. tooLate is longer than a usual garbage collection.
	tooLate                    = 20 * time.Millisecond
	behindShare, caughtUpShare = 0.2, 0.05

	// The counts of ticks decay exponentially, with this time constant. They are decayed at most once each decayGap.
	decayTime = 2 * time.Second
	decayGap  = 100 * time.Millisecond

	// With fewer recent ticks than leastTicks, the late ones say little about the load.
	leastTicks = 1000
)

// Pace tracks whether a node's ticks are played on time. Its zero value is ready to use.
type Pace struct {
	mu                    sync.Mutex
	lastLateAt, decayedAt time.Time
	ticks, lateTicks      float64
	behind                bool
}

// ObserveTick counts a tick of any game, by how long after its time it was played.
func (m *Metrics) ObserveTick(now time.Time, late time.Duration) {
	m.TickLateness.Observe(late.Seconds())
	p := &m.Pace
	p.mu.Lock()
	defer p.mu.Unlock()
	p.decay(now)
	p.ticks++
	if late > calmLimit && p.ticks > leastTicks {
		p.lastLateAt = now
	}
	if late > tooLate {
		p.lateTicks++
	}
}

func (p *Pace) decay(now time.Time) {
	gap := now.Sub(p.decayedAt)
	if gap < decayGap {
		return
	}
	weight := math.Exp(-float64(gap) / float64(decayTime))
	p.ticks *= weight
	p.lateTicks *= weight
	p.decayedAt = now
	share := p.lateTicks / max(p.ticks, leastTicks)
	p.behind = share > behindShare || p.behind && share > caughtUpShare
}

// CalmAt returns when the node will be calm, unless another tick is late before then.
func (p *Pace) CalmAt() time.Time {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.lastLateAt.Add(calmTime)
}

// Load returns the recent ticks a second, and whether so many were late that the node is behind.
func (p *Pace) Load() (ticks float64, behind bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.decay(time.Now())
	return p.ticks / decayTime.Seconds(), p.behind
}
