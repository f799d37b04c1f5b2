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

// Purpose sorts jobs.
type Purpose uint8

// Of a page or a detail, only the latest job matters. Every action is carried out, even after leaving.
const (
	ForPage Purpose = iota
	ForDetail
	ForAction
)

// job calls the service without the program's lock, and returns what to do with it held.
type job struct {
	purpose Purpose
	// run does the work once, however often it is called.
	run func() jobDone
}

type jobDone func()

// jobs run one at a time and in order, so an old answer never replaces a newer one.
type jobs struct {
	queue     []job
	running   *job
	nextStart time.Time
	holdUntil time.Time
}

// Fetch calls the service and hands over the answer. An error is shown as a notice.
func Fetch[T any](u *UI, why Purpose, call func(context.Context) (T, error), use func(T)) {
	Attempt(u, why, call, use, u.Complain)
}

// Attempt is Fetch with its own place for an error's explanation.
func Attempt[T any](u *UI, why Purpose, call func(context.Context) (T, error), use func(T), failed func(string)) {
	if why != ForAction {
		u.queue = slices.DeleteFunc(u.queue, func(j job) bool { return j.purpose == why })
	} else if len(u.queue) >= maxQueuedJobs {
		failed("still busy with your last requests: try again")
		return
	}
	u.queue = append(u.queue, job{why, sync.OnceValue(func() jobDone {
		// It outlives the visit, so that leaving never interrupts a write.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(u.ctx), jobTimeout)
		defer cancel()
		answer, err := call(ctx)
		if err != nil {
			explanation := u.options.Explain(err)
			return func() { failed(explanation) }
		}
		return func() { use(answer) }
	})})
}

// IgnoreFailure is for a job whose screen works without its answer.
func IgnoreFailure(string) {}

// Act is Attempt for an action with no answer.
func Act(u *UI, call func(context.Context) error, done func(), failed func(string)) {
	answered := func(ctx context.Context) (struct{}, error) { return struct{}{}, call(ctx) }
	Attempt(u, ForAction, answered, func(struct{}) { done() }, failed)
}

// HoldPaint puts off painting for a moment, if jobs are about to bring what should be shown.
func (u *UI) HoldPaint() {
	if len(u.queue) > 0 {
		u.holdUntil = u.Now.Add(paintHold)
	}
}

func (u *UI) nextJob() tea.Cmd {
	if u.running != nil || len(u.queue) == 0 {
		return nil
	}
	next, wait := u.queue[0], u.nextStart.Sub(u.Now)
	u.running, u.queue, u.nextStart = &next, u.queue[1:], u.Now.Add(max(wait, 0)+jobGap)
	return func() (msg tea.Msg) {
		defer u.contain()
		time.Sleep(wait)
		return next.run()
	}
}

func (u *UI) finishJob(done jobDone) {
	u.running = nil
	done()
	if len(u.queue) == 0 {
		u.holdUntil = time.Time{}
	}
}

// finishJobs carries out, in order, the changes that were asked for just before leaving.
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
