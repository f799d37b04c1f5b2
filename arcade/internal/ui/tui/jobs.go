package tui

import (
	"context"
	"slices"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
)

const (
	jobTimeout = 10 * time.Second
	// jobGap keeps a held key from becoming a load on the database.
	jobGap = 20 * time.Millisecond
	// paintHold is how long a new screen waits for its data rather than flash without it.
	paintHold     = 150 * time.Millisecond
	maxQueuedJobs = 16
)

// Purpose says what a job is for, which decides whether it may be dropped.
type Purpose uint8

const (
	// ForPage loads a screen's data. It replaces any such job that has not started.
	ForPage Purpose = iota
	// ForDetail loads the data for one part of a screen. It too replaces any such job that has not started.
	ForDetail
	// ForAside is ForDetail for a part that loads unasked, and so must not replace what a key has asked for.
	ForAside
	// ForAction changes something. It is carried out even if the visitor leaves first.
	ForAction
)

// job is a call that may be slow, so it runs without the program's lock.
type job struct {
	purpose Purpose
	// run does the work once, however often it is called.
	run func() jobDone
}

// jobDone uses a job's answer. It is called with the program's lock held.
type jobDone func()

// jobs run one at a time and in order, so an old answer never replaces a newer one.
type jobs struct {
	queue     []job
	running   *job
	nextStart time.Time
	// holdUntil puts off painting until then. It is cleared when there is nothing left to wait for.
	holdUntil time.Time
}

// Fetch makes a call in the background, and passes its answer to use. An error is shown as a notice.
func Fetch[T any](u *UI, why Purpose, call func(context.Context) (T, error), use func(T)) {
	FetchOr(u, why, call, use, u.ShowError)
}

// FetchOr is [Fetch] for a caller that shows errors itself. failed is given the error in words for the visitor.
func FetchOr[T any](u *UI, why Purpose, call func(context.Context) (T, error), use func(T), failed func(string)) {
	if why != ForAction {
		u.queue = slices.DeleteFunc(u.queue, func(j job) bool { return j.purpose == why })
	} else if len(u.queue) >= maxQueuedJobs {
		failed("still busy with your last requests: try again")
		return
	}
	run := sync.OnceValue(func() jobDone {
		// The call outlives the visit, so that leaving never interrupts a write.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(u.ctx), jobTimeout)
		defer cancel()
		answer, err := call(ctx)
		if err != nil {
			explanation := u.options.Explain(err)
			return func() { failed(explanation) }
		}
		return func() { use(answer) }
	})
	u.queue = append(u.queue, job{purpose: why, run: run})
}

// IgnoreFailure is for a job whose screen works without its answer.
func IgnoreFailure(string) {}

// Act is FetchOr for an action with no answer.
func Act(u *UI, call func(context.Context) error, done func(), failed func(string)) {
	answered := func(ctx context.Context) (struct{}, error) { return struct{}{}, call(ctx) }
	FetchOr(u, ForAction, answered, func(struct{}) { done() }, failed)
}

// HoldPaint puts off painting for a moment, if jobs are about to bring what should be shown.
// If they take longer, an empty list says that it is loading.
func (u *UI) HoldPaint() {
	if len(u.queue) > 0 {
		u.holdUntil = u.Now.Add(paintHold)
	}
}

func (u *UI) nextJob() tea.Cmd {
	if u.running != nil || len(u.queue) == 0 {
		return nil
	}
	next := u.queue[0]
	u.queue = u.queue[1:]
	u.running = &next
	wait := max(0, u.nextStart.Sub(u.Now))
	u.nextStart = u.Now.Add(wait + jobGap)
	return func() tea.Msg {
		defer u.recoverPanic()
		time.Sleep(wait)
		return next.run()
	}
}

func (u *UI) finishJob(done jobDone) {
	u.running = nil
	done()
	if len(u.queue) == 0 && len(u.tasks) == 0 {
		u.holdUntil = time.Time{}
	}
}

// finishJobs carries out, in order, the actions that were still running or queued when the visitor left.
func (u *UI) finishJobs() {
	if u.running != nil {
		u.queue = slices.Insert(u.queue, 0, *u.running)
	}
	for _, j := range u.queue {
		if j.purpose == ForAction {
			j.run()
		}
	}
}
