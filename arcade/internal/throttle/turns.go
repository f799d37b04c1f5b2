package throttle

import (
	"context"
	"net/netip"
	"sync"
)

// Turns lets each address do one thing at a time, in the order that it asked. The zero value is ready, and
// nobody waits for a nil one.
type Turns struct {
	mu    sync.Mutex
	lines map[netip.Prefix]*line
}

// line is those of one address who have the turn, or wait for it.
type line struct {
	turn    chan struct{}
	members int
}

// Take waits for the address's turn, which lasts until done is called. A caller without an address never waits.
func (t *Turns) Take(ctx context.Context, address netip.Addr) (done func(), err error) {
	if t == nil || !address.IsValid() {
		return func() {}, nil
	}
	group := Group(address)
	l := t.join(group)
	select {
	case l.turn <- struct{}{}:
		return func() {
			<-l.turn
			t.leave(group)
		}, nil
	case <-ctx.Done():
		t.leave(group)
		return nil, ctx.Err()
	}
}

func (t *Turns) join(group netip.Prefix) *line {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.lines == nil {
		t.lines = map[netip.Prefix]*line{}
	}
	if t.lines[group] == nil {
		t.lines[group] = &line{turn: make(chan struct{}, 1)}
	}
	t.lines[group].members++
	return t.lines[group]
}

func (t *Turns) leave(group netip.Prefix) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.lines[group].members--
	if t.lines[group].members == 0 {
		delete(t.lines, group)
	}
}
