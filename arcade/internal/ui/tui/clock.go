package tui

import (
	"runtime"
	"sync"
	"time"
)

// maxClockWait is the furthest ahead that an alarm should be set on the clock. An alarm cannot be cancelled, so distant
// ones would pile up, and keep ended programs in memory.
const maxClockWait = time.Second

// Clock plays the ticks of all of a node's programs, earliest first. One worker goroutine goes from tick to tick, which
// saves starting a goroutine for each, and keeps ticks from queueing behind other work. A tick may block while it
// writes to a slow client, so before each one the worker arranges its own relief: it starts a spare worker if the next
// tick is already due, and sets the timer to start one otherwise.
type Clock struct {
	epoch time.Time
	cores int
	// startSpare is made once, so that starting a spare allocates nothing. A goroutine that allocates may be made to help
	// the garbage collector, which would delay ticks.
	startSpare func()

	mu    sync.Mutex
	queue alarms
	timer *time.Timer
	// timerAt is when the timer goes off, counted from epoch. It is 0 unless the timer is set.
	timerAt time.Duration
	// hasSpare is true while a spare worker has been started but has yet to run.
	hasSpare bool
	// started counts the workers so far.
	started int
}

// NewClock returns a clock that costs nothing while no alarm is set.
func NewClock() *Clock {
	c := &Clock{epoch: time.Now(), cores: runtime.GOMAXPROCS(0)}
	c.startSpare = func() { c.work(true) }
	c.timer = time.AfterFunc(maxClockWait, func() { c.work(false) })
	c.timer.Stop()
	return c
}

// schedule has a program's tick called at the due time.
func (c *Clock) schedule(due time.Time, program ticker, number alarmNumber) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.queue.push(alarm{at: due.Sub(c.epoch), program: program, number: number})
	c.arrangeWorker()
}

// arrangeWorker makes sure that a new worker will come for the first alarm. It seldom has to move a timer that is set,
// which matters: the runtime then looks through all the timers of every connection.
func (c *Clock) arrangeWorker() {
	switch {
	case len(c.queue) == 0, c.hasSpare:
		// There is no work, or a worker is on its way and will arrange its own relief.
	case c.isDue():
		c.hasSpare = true
		go c.startSpare()
	case c.timerAt == 0, c.queue[0].at < c.timerAt:
		c.timerAt = c.queue[0].at
		c.timer.Reset(c.timerAt - time.Since(c.epoch))
	}
}

// work plays ticks for as long as any is due.
func (c *Clock) work(isSpare bool) {
	c.mu.Lock()
	if isSpare {
		c.hasSpare = false
	} else {
		c.timerAt = 0 // The timer has just gone off.
	}
	c.started++
	worker := c.started
	// Only the newest workers go on, one for each core. Otherwise an overloaded node would gather more and more.
	for c.started-worker < c.cores && c.isDue() {
		next := c.queue.pop()
		c.arrangeWorker()
		c.mu.Unlock()
		next.program.tick(next.number)
		c.mu.Lock()
	}
	c.arrangeWorker()
	c.mu.Unlock()
}

func (c *Clock) isDue() bool { return len(c.queue) > 0 && c.queue[0].at <= time.Since(c.epoch) }

// ticker is a [Program] as the clock sees it. Its tick must not panic.
type ticker interface{ tick(alarmNumber) }

// alarmNumber lets a program tell its latest alarm from those that it replaced.
type alarmNumber uint64

type alarm struct {
	at      time.Duration
	program ticker
	number  alarmNumber
}

// alarms is a binary heap with the earliest alarm first. container/heap would allocate for each tick.
type alarms []alarm

func (h *alarms) push(a alarm) {
	*h = append(*h, a)
	heap := *h
	for child := len(heap) - 1; child > 0; {
		parent := (child - 1) / 2
		if heap[parent].at <= heap[child].at {
			return
		}
		heap[parent], heap[child] = heap[child], heap[parent]
		child = parent
	}
}

func (h *alarms) pop() alarm {
	heap := *h
	first := heap[0]
	last := len(heap) - 1
	heap[0] = heap[last]
	heap[last] = alarm{} // The array must not keep the program in memory.
	heap = heap[:last]
	*h = heap
	for parent := 0; ; {
		child := 2*parent + 1
		if child+1 < len(heap) && heap[child+1].at < heap[child].at {
			child++
		}
		if child >= len(heap) || heap[parent].at <= heap[child].at {
			return first
		}
		heap[parent], heap[child] = heap[child], heap[parent]
		parent = child
	}
}
