package throttle

import (
	"context"
	"net/netip"
	"sync"
)

// Serialiser lets each address do one thing at a time, in the order that it asked. The zero value is ready to use.
// A nil *Serialiser makes nobody wait.
type Serialiser struct {
	mu     sync.Mutex
	queues map[netip.Prefix]*queue
}

// queue is one address's semaphore, and the number of callers that hold it or wait for it.
type queue struct {
	turn    chan struct{}
	callers int
}

// Take waits for the address's turn, which lasts until done is called. A caller without an address never waits.
func (t *Serialiser) Take(ctx context.Context, address netip.Addr) (done func(), err error) {
	if t == nil || !address.IsValid() {
		return func() {}, nil
	}
	group := Group(address)
	q := t.join(group)
	select {
	case q.turn <- struct{}{}:
		return func() {
			<-q.turn
			t.leave(group)
		}, nil
	case <-ctx.Done():
		t.leave(group)
		return nil, ctx.Err()
	}
}

func (t *Serialiser) join(group netip.Prefix) *queue {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.queues == nil {
		t.queues = map[netip.Prefix]*queue{}
	}
	if t.queues[group] == nil {
		t.queues[group] = &queue{turn: make(chan struct{}, 1)}
	}
	t.queues[group].callers++
	return t.queues[group]
}

func (t *Serialiser) leave(group netip.Prefix) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.queues[group].callers--
	if t.queues[group].callers == 0 {
		delete(t.queues, group)
	}
}
