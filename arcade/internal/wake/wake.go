// Package wake tells a goroutine that there is something to look at, without ever waiting for it.
package wake

import "sync/atomic"

// Signal holds at most one call, so many that come together are answered once.
type Signal chan struct{}

// New returns a signal that has not been sent.
func New() Signal { return make(Signal, 1) }

// Send never blocks.
func (s Signal) Send() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// Bell is a [Signal] that needs no goroutine to wait on it. A nil Bell wakes nobody.
type Bell struct {
	rung   atomic.Bool
	answer atomic.Pointer[func()]
}

// AnswerWith has answer called for the first Send after each Rearm, and now if one has come. It must not wait.
func (b *Bell) AnswerWith(answer func()) {
	if b.answer.Store(&answer); b.rung.Swap(false) {
		b.Send()
	}
}

// Rearm comes before looking at what may have changed.
func (b *Bell) Rearm() { b.rung.Store(false) }

// Send never blocks.
func (b *Bell) Send() {
	if b == nil || b.rung.Swap(true) {
		return
	}
	if answer := b.answer.Load(); answer != nil {
		(*answer)()
	}
}
