package tui

import (
	"slices"
	"sync/atomic"
	"time"
)

// task is work that has to do with another node. Unlike a job, it waits for no other, and nothing waits for it.
type task struct {
	isDone atomic.Bool
	after  func()
}

// Spawn does work in the background, and then calls after as a screen's methods are called. Painting waits a moment.
func (u *UI) Spawn(work, after func()) {
	u.holdUntil = u.Now.Add(paintHold)
	go u.newTask(work, after)()
}

// Lend is Spawn for a borrower that writes to the terminal. Nothing is painted until it returns, which closing the
// [App] must make it do.
func (u *UI) Lend(borrower, after func()) {
	u.isLent = true
	u.display.Lend(u.newTask(borrower, func() {
		u.isLent = false
		u.idleAt = u.Now.Add(u.options.IdleTimeout)
		u.UseLook(u.Look())
		after()
	}))
}

// newTask returns the part that runs without the program's lock.
func (u *UI) newTask(work, after func()) (run func()) {
	t := &task{after: after}
	u.tasks = append(u.tasks, t)
	return func() {
		defer u.recoverPanic()
		work()
		t.isDone.Store(true)
		u.changed.Wake()
	}
}

func (u *UI) finishTasks() {
	for _, t := range slices.Clone(u.tasks) {
		if t.isDone.Load() {
			u.tasks = slices.DeleteFunc(u.tasks, func(other *task) bool { return other == t })
			u.holdUntil = time.Time{}
			t.after()
		}
	}
}
