package wake

import "context"

// Waiter lets one goroutine wait on a waker.
type Waiter struct {
	Waker *Waker
	woken Signal
}

// NewWaiter takes the waker over.
func NewWaiter(waker *Waker) Waiter {
	w := Waiter{Waker: waker, woken: New()}
	waker.OnWake(w.woken.Send)
	return w
}

// Until tests a condition now, and whenever the waker is woken. It reports false if ctx ends first.
func (w Waiter) Until(ctx context.Context, holds func() bool) bool {
	for ctx.Err() == nil {
		w.Waker.Rearm()
		if holds() {
			return true
		}
		select {
		case <-w.woken:
		case <-ctx.Done():
		}
	}
	return false
}
