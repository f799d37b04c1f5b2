package server

import (
	"slices"
	"sync/atomic"
	"time"

	"arcade.example/snake/arcade/internal/wake"
)

const (
	pingInterval = 5 * time.Second
	// The round trip is the least of the last pingWindow samples: delays only ever add to the true one.
	pingWindow = 4
	firstPings = 3
)

// pinger measures a connection's round trip with keepalive requests. It sends
// none unless asked, so an idle screen stays silent.
type pinger struct {
	roundTrip atomic.Int64
	watchdog  watchdog
	// busy guards the fields below. A client that never answers keeps it set.
	busy    atomic.Bool
	last    time.Time
	samples []time.Duration
}

func (c *connection) measureRoundTrip(done wake.Signal) {
	p := &c.pinger
	if !p.busy.CompareAndSwap(false, true) {
		return
	}
	if time.Since(p.last) < pingInterval {
		p.busy.Store(false)
		return
	}
	go func() {
		defer p.busy.Store(false)
		for c.ping() {
			done.Send()
			if len(p.samples) >= firstPings {
				return
			}
		}
	}()
}

func (c *connection) ping() (answered bool) {
	p := &c.pinger
	// A game's few bytes take hours to fill the buffers of a client that has
	// frozen. Silence from one that used to answer shows it sooner.
	if len(p.samples) > 0 {
		p.watchdog.begin()
		defer p.watchdog.end()
	}
	p.last = time.Now()
	if _, _, err := c.secured.Load().SendRequest("keepalive@openssh.com", true, nil); err != nil {
		return false
	}
	sample := max(time.Since(p.last), 1) // 0 would mean unknown
	c.server.Metrics.RoundTrip.Observe(sample.Seconds())
	if len(p.samples) == pingWindow {
		p.samples = slices.Delete(p.samples, 0, 1)
	}
	p.samples = append(p.samples, sample)
	p.roundTrip.Store(int64(slices.Min(p.samples)))
	return true
}
