package metrics

import (
	"sync"
	"time"
)

// A tick that is later than tooLate starts a time of recovery, during which games count as behind. A tick that is 50 ms
// late starts one of a second. That keeps a node that is nearly full from mistaking a lull for room.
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
		recovery := min(recoveryFactor*late, maxRecovery)
		m.Pace.stayBehind(now.Add(recovery))
	}
}

func (p *Pace) stayBehind(until time.Time) {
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
