package tui

import "sync/atomic"

// loan is a time in which a program on another node has the terminal. This one paints nothing meanwhile.
type loan struct {
	isOver atomic.Bool
	after  func()
}

// Lend gives the terminal to borrower, which runs without the program's lock. When it returns, after is called as a
// screen's methods are. Closing the [App] must make it return.
func (u *UI) Lend(borrower, after func()) {
	lent := &loan{after: after}
	u.loan = lent
	u.display.Lend(func() {
		defer u.recoverPanic()
		borrower()
		lent.isOver.Store(true)
		u.changed.Wake()
	})
}

// reclaim takes the terminal back, if its loan is over.
func (u *UI) reclaim() {
	lent := u.loan
	if lent == nil || !lent.isOver.Load() {
		return
	}
	u.loan = nil
	u.idleAt = u.Now.Add(u.options.IdleTimeout)
	u.UseLook(u.Look())
	lent.after()
}
