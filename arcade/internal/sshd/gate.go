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

// gate is the server's admission control: it counts connections and sessions, and applies the limits on them.
//
// A connection that has no session is waiting. It does not count towards the limits on sessions, so silent clients keep
// nobody out. When more than maxWaiting are waiting, one of them is closed.
type gate struct {
	options Options

	mu sync.Mutex
	// changed is broadcast when a session or a connection ends.
	changed *sync.Cond
	closed  bool
	// connections has each open connection's number of sessions.
	connections map[*connection]int
	sessions    int
	perAddress  map[netip.Prefix]int
	// waiting has each address's waiting connections, in the order that they began to wait.
	waiting      map[netip.Prefix][]*connection
	waitingCount int
}

func newGate(options Options) *gate {
	g := &gate{
		options:     options,
		connections: map[*connection]int{},
		perAddress:  map[netip.Prefix]int{},
		waiting:     map[netip.Prefix][]*connection{},
	}
	g.changed = sync.NewCond(&g.mu)
	return g
}

// add counts a new connection, and returns one that the caller must close, or nil. If too many are waiting, that is the
// first of the address that has most. If the gate is closed, it is the new one.
func (g *gate) add(c *connection) (evicted *connection) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return c
	}
	g.connections[c] = 0
	g.options.Metrics.Connections.Set(float64(len(g.connections)))
	g.startWaiting(c)
	if g.waitingCount <= maxWaiting {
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
	g.options.Metrics.Refused(metrics.Handshakes)
	return evicted
}

func (g *gate) remove(c *connection) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.stopWaiting(c)
	delete(g.connections, c)
	g.options.Metrics.Connections.Set(float64(len(g.connections)))
	g.changed.Broadcast()
}

func (g *gate) startWaiting(c *connection) {
	group := throttle.Group(c.address)
	g.waiting[group] = append(g.waiting[group], c)
	g.waitingCount++
	c.noSessionTimer.Reset(handshakeTimeout)
}

func (g *gate) stopWaiting(c *connection) {
	c.noSessionTimer.Stop()
	group := throttle.Group(c.address)
	if i := slices.Index(g.waiting[group], c); i >= 0 {
		g.waitingCount--
		g.waiting[group] = slices.Delete(g.waiting[group], i, i+1)
		if len(g.waiting[group]) == 0 {
			delete(g.waiting, group)
		}
	}
}

func full(count, limit int) bool { return limit > 0 && count >= limit }

func (g *gate) openSessions() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.sessions
}

// hasRoom reports whether the limits allow one more session from an address.
func (g *gate) hasRoom(from netip.Addr) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return !full(g.sessions, g.options.MaxSessions) &&
		!full(g.perAddress[throttle.Group(from)], g.options.MaxPerAddress)
}

// admit counts a session until leave is called, or says why there is no room for it. No limit applies to an admin.
// from is the visitor's address, which is not the connection's if another node has carried them here.
func (g *gate) admit(c *connection, from netip.Addr, admin bool) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	group := throttle.Group(from)
	switch {
	case g.closed:
		return session.ErrClosing
	case !admin && full(g.sessions, g.options.MaxSessions):
		g.options.Metrics.Refused(metrics.Full)
		return errFull
	case !admin && full(g.perAddress[group], g.options.MaxPerAddress):
		g.options.Metrics.Refused(metrics.PerAddress)
		return refusal.New(refusal.TooMany,
			"too many connections from your address, where the limit is %d", g.options.MaxPerAddress).
			WithAdvice("close one and try again")
	}
	g.count(c, from, +1)
	return nil
}

func (g *gate) leave(c *connection, from netip.Addr) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.count(c, from, -1)
	g.changed.Broadcast()
}

func (g *gate) count(c *connection, from netip.Addr, change int) {
	group := throttle.Group(from)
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

// close makes the gate refuse every new connection and session.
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

func (g *gate) waitForSessionsToEnd(ctx context.Context) {
	g.waitUntil(ctx, func() bool { return g.sessions == 0 })
}

func (g *gate) waitForConnectionsToEnd(ctx context.Context) {
	g.waitUntil(ctx, func() bool { return len(g.connections) == 0 })
}

// waitUntil returns when the condition holds or ctx ends. It calls the condition with the lock held.
func (g *gate) waitUntil(ctx context.Context, condition func() bool) {
	stop := context.AfterFunc(ctx, func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.changed.Broadcast()
	})
	defer stop()
	g.mu.Lock()
	defer g.mu.Unlock()
	for !condition() && ctx.Err() == nil {
		g.changed.Wait()
	}
}
