// Package wake tells a goroutine that there is something to look at, without ever waiting for it.
package wake

// Signal holds at most one call, so many that come together are answered once. A nil Signal wakes nobody.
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
