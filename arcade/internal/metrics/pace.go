package metrics

import (
	"sync"
	"time"
)

// After a tick that is later than tooLate, games count as behind for a while: a tick that is 50 ms late starts a second
// of that. The later the tick, the longer the while, so a node that is nearly full does not mistake a lull for room.
const (
	tooLate        = 10 * time.Millisecond
	recoveryFactor = 20
	maxRecovery    = 3 * time.Second
)

// Pace tracks whether a node's games are on time. Its zero value is ready to use.
type Pace struct {
	mu       sync.Mutex
	onTimeAt time.Time
}

// ObserveTick counts a tick of any game, by how long after its time it was played.
func (m *Metrics) ObserveTick(now time.Time, late time.Duration) {
	m.TickLateness.Observe(late.Seconds())
	if late > tooLate {
		m.Pace.putOff(now.Add(min(recoveryFactor*late, maxRecovery)))
	}
}

func (p *Pace) putOff(until time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if until.After(p.onTimeAt) {
		p.onTimeAt = until
	}
}

// UntilOnTime returns how soon games will be on time, unless another tick is late. It is 0 if they are now.
func (p *Pace) UntilOnTime() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return max(0, time.Until(p.onTimeAt))
}
