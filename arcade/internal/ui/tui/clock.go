package tui

import (
	"runtime"
	"sync"
	"time"
)

// near is how far ahead an alarm may be set on the clock, which cannot call one off.
const near = time.Second

// spareGrace is how long a spare goroutine may wait for a core before the timer starts another.
const spareGrace = time.Millisecond

// Clock plays the ticks of all of a node's programs, earliest first. One goroutine goes from tick to tick, which saves
// starting one for each, and keeps ticks from queueing behind other work. A tick may stick in its write, so whenever
// one is played, the timer or a spare goroutine stands ready for the next.
type Clock struct {
	epoch time.Time
	cores int
	// startSpare is made once. A goroutine that allocates must help the collector, and ticks cannot wait for that.
	startSpare func()

	mu    sync.Mutex
	queue alarms
	timer *time.Timer
	// timerAt is when the timer goes off, or did.
	timerAt  time.Duration
	hasSpare bool
	// started counts the goroutines so far.
	started int
}

// NewClock returns a clock that costs nothing while no alarm is set.
func NewClock() *Clock {
	c := &Clock{epoch: time.Now(), cores: runtime.GOMAXPROCS(0)}
	c.startSpare = func() { c.work(true) }
	c.timer = time.AfterFunc(near, func() { c.work(false) })
	c.timer.Stop()
	return c
}

func (c *Clock) at(due time.Time, who ticker, number alarmNumber) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.queue.push(alarm{due.Sub(c.epoch), who, number})
	c.setTimer()
}

func (c *Clock) setTimer() {
	if len(c.queue) == 0 {
		return
	}
	now, at := time.Since(c.epoch), c.queue[0].at
	if c.hasSpare && at <= now {
		at = now + spareGrace
	}
	if at < c.timerAt || c.timerAt <= now {
		c.timerAt = at
		c.timer.Reset(at - now)
	}
}

func (c *Clock) work(wasSpare bool) {
	c.mu.Lock()
	c.hasSpare = c.hasSpare && !wasSpare
	c.started++
	// Only the latest few go on, or an overloaded node would gather more and more.
	for own := c.started; c.started-own < c.cores && c.isDue(); {
		next := c.queue.pop()
		if !c.hasSpare && c.isDue() {
			c.hasSpare = true
			go c.startSpare()
		}
		c.setTimer()
		c.mu.Unlock()
		next.who.tick(next.number)
		c.mu.Lock()
	}
	c.setTimer()
	c.mu.Unlock()
}

func (c *Clock) isDue() bool { return len(c.queue) > 0 && c.queue[0].at <= time.Since(c.epoch) }

// ticker is a program. It must not panic.
type ticker interface{ tick(alarmNumber) }

// alarmNumber lets a program tell its latest alarm from those that it replaced.
type alarmNumber uint64

type alarm struct {
	at     time.Duration
	who    ticker
	number alarmNumber
}

// alarms is a heap. container/heap would allocate for each tick.
type alarms []alarm

func (h *alarms) push(a alarm) {
	*h = append(*h, a)
	for q, i := *h, len(*h)-1; i > 0 && q[i].at < q[(i-1)/2].at; i = (i - 1) / 2 {
		q[i], q[(i-1)/2] = q[(i-1)/2], q[i]
	}
}

func (h *alarms) pop() alarm {
	q, last := *h, len(*h)-1
	first := q[0]
	q[0], q[last] = q[last], alarm{}
	q = q[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && q[child+1].at < q[child].at {
			child++
		}
		if q[i].at <= q[child].at {
			break
		}
		q[i], q[child] = q[child], q[i]
	}
	*h = q
	return first
}
