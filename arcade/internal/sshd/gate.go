package sshd

import (
	"context"
	"maps"
	"net/netip"
	"slices"
	"sync"

	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/throttle"
)

var errFull = refusal.New(refusal.Unavailable, "the arcade is full").
	WithAdvice("please try again in a few minutes")

// gate counts who is in. A connection either has sessions, each of which takes
// a place, or is waiting. Waiting ones take no place, so silent clients keep
// nobody out: when there are too many, one is closed to make room.
type gate struct {
	limits Options

	mu          sync.Mutex
	changed     *sync.Cond
	closed      bool
	connections map[*connection]int // sessions
	sessions    int
	perAddress  map[netip.Prefix]int
	waiting     map[netip.Prefix][]*connection // oldest first
	nWaiting    int
}

func newGate(limits Options) *gate {
	g := &gate{
		limits: limits, connections: map[*connection]int{},
		perAddress: map[netip.Prefix]int{}, waiting: map[netip.Prefix][]*connection{},
	}
	g.changed = sync.NewCond(&g.mu)
	return g
}

// arrive returns a connection that must be closed, if there is one.
func (g *gate) arrive(c *connection) (evicted *connection) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return c
	}
	g.connections[c] = 0
	g.limits.Metrics.Connections.Set(float64(len(g.connections)))
	g.startWaiting(c)
	if g.nWaiting <= maxWaiting {
		return nil
	}
	var longest []*connection
	for _, queue := range g.waiting {
		if len(queue) > len(longest) || len(queue) == len(longest) && queue[0].opened.Before(longest[0].opened) {
			longest = queue
		}
	}
	evicted = longest[0]
	g.stopWaiting(evicted)
	g.limits.Metrics.Refused(metrics.Handshakes)
	return evicted
}

func (g *gate) depart(c *connection) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.stopWaiting(c)
	delete(g.connections, c)
	g.limits.Metrics.Connections.Set(float64(len(g.connections)))
	g.changed.Broadcast()
}

func (g *gate) startWaiting(c *connection) {
	group := throttle.Group(c.address)
	g.waiting[group] = append(g.waiting[group], c)
	g.nWaiting++
	c.linger.Reset(handshakeTimeout)
}

func (g *gate) stopWaiting(c *connection) {
	c.linger.Stop()
	group := throttle.Group(c.address)
	if i := slices.Index(g.waiting[group], c); i >= 0 {
		g.nWaiting--
		g.waiting[group] = slices.Delete(g.waiting[group], i, i+1)
		if len(g.waiting[group]) == 0 {
			delete(g.waiting, group)
		}
	}
}

func full(count, limit int) bool { return limit > 0 && count >= limit }

func (g *gate) overloadedLocked() bool {
	_, behind := g.limits.Metrics.Pace.Load()
	return behind && g.sessions >= leastOverload
}

// overloaded is true while the games that are running cannot keep time.
func (g *gate) overloaded() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.overloadedLocked()
}

// hasRoom reports whether one more session would get in from where c is.
func (g *gate) hasRoom(c *connection) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	fromThere := g.perAddress[throttle.Group(c.address)]
	return !full(g.sessions, g.limits.MaxSessions) && !full(fromThere, g.limits.MaxPerAddress) && !g.overloadedLocked()
}

// admit takes a place for a session, until leave. There is always one for an admin.
func (g *gate) admit(c *connection, admin bool) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch group := throttle.Group(c.address); {
	case g.closed:
		return session.ErrClosing
	case !admin && full(g.sessions, g.limits.MaxSessions):
		g.limits.Metrics.Refused(metrics.Full)
		return errFull
	case !admin && g.overloadedLocked():
		g.limits.Metrics.Refused(metrics.Overload)
		return errFull
	case !admin && full(g.perAddress[group], g.limits.MaxPerAddress):
		g.limits.Metrics.Refused(metrics.PerAddress)
		return refusal.New(refusal.TooMany,
			"too many connections from your address, where the limit is %d", g.limits.MaxPerAddress).
			WithAdvice("close one and try again")
	}
	g.count(c, +1)
	return nil
}

func (g *gate) leave(c *connection) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.count(c, -1)
	g.changed.Broadcast()
}

func (g *gate) count(c *connection, change int) {
	group := throttle.Group(c.address)
	g.sessions += change
	g.perAddress[group] += change
	if g.perAddress[group] == 0 {
		delete(g.perAddress, group)
	}
	if _, open := g.connections[c]; !open {
		return
	}
	g.connections[c] += change
	if g.connections[c] == 0 {
		g.startWaiting(c)
	} else {
		g.stopWaiting(c)
	}
}

// close lets nobody else in.
func (g *gate) close() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.closed = true
}

func (g *gate) closeAll() {
	g.mu.Lock()
	all := slices.Collect(maps.Keys(g.connections))
	g.mu.Unlock()
	for _, c := range all {
		_ = c.Close()
	}
}

// waitUntil returns when the condition holds or ctx ends.
func (g *gate) waitUntil(ctx context.Context, condition func(*gate) bool) {
	defer context.AfterFunc(ctx, func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.changed.Broadcast()
	})()
	g.mu.Lock()
	defer g.mu.Unlock()
	for !condition(g) && ctx.Err() == nil {
		g.changed.Wait()
	}
}
