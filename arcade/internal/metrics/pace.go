package metrics

import (
	"sync"
	"time"
)

// Games are on time once no tick has been played later than tooLate for calmTime. A few games have gaps between their
// ticks that are longer than that, so only a crowd can stay behind.
const (
	tooLate  = 10 * time.Millisecond
	calmTime = 50 * time.Millisecond
)

// Pace tracks whether a node's games are on time. Its zero value is ready to use.
type Pace struct {
	mu         sync.Mutex
	lastLateAt time.Time
}

// ObserveTick counts a tick of any game, by how long after its time it was played.
func (m *Metrics) ObserveTick(now time.Time, late time.Duration) {
	m.TickLateness.Observe(late.Seconds())
	if late > tooLate {
		m.Pace.mu.Lock()
		defer m.Pace.mu.Unlock()
		m.Pace.lastLateAt = now
	}
}

// UntilOnTime returns how soon games will be on time, unless another tick is late. It is 0 if they are now.
func (p *Pace) UntilOnTime() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return max(0, time.Until(p.lastLateAt.Add(calmTime)))
}
