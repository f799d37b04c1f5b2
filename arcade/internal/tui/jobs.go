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

// purpose sorts jobs. Among all but actions, only the latest of a purpose matters.
type purpose uint8

const (
	forPage purpose = iota
	forDetail
	forSettings
	forAction
)

// job calls the service without the app's lock, and returns what to do with it held.
type job struct {
	purpose purpose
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

// fetch calls the service and hands over the answer. An error is shown as a notice.
func fetch[T any](a *app, why purpose, call func(context.Context) (T, error), use func(T)) {
	attempt(a, why, call, use, a.complain)
}

// attempt is fetch with its own place for an error's explanation.
func attempt[T any](a *app, why purpose, call func(context.Context) (T, error), use func(T), failed func(string)) {
	if why != forAction {
		a.queue = slices.DeleteFunc(a.queue, func(j job) bool { return j.purpose == why })
	} else if len(a.queue) >= maxQueuedJobs {
		failed("still busy with your last requests: try again")
		return
	}
	a.queue = append(a.queue, job{why, sync.OnceValue(func() jobDone {
		// It outlives the visit, so that leaving never interrupts a write.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(a.Context), jobTimeout)
		defer cancel()
		answer, err := call(ctx)
		if err != nil {
			explanation := a.Service.Explain(err)
			return func() { failed(explanation) }
		}
		return func() { use(answer) }
	})})
}

// act is attempt for a call with no answer.
func act(a *app, why purpose, call func(context.Context) error, done func(), failed func(string)) {
	attempt(a, why, func(ctx context.Context) (struct{}, error) { return struct{}{}, call(ctx) }, func(struct{}) { done() }, failed)
}

func (j *jobs) holdPaintForJobs(now time.Time) {
	if len(j.queue) > 0 {
		j.holdUntil = now.Add(paintHold)
	}
}

func (a *app) nextJob() tea.Cmd {
	if a.running != nil || len(a.queue) == 0 {
		return nil
	}
	next, wait := a.queue[0], a.nextStart.Sub(a.now)
	a.running, a.queue, a.nextStart = &next, a.queue[1:], a.now.Add(max(wait, 0)+jobGap)
	return func() (msg tea.Msg) {
		defer a.Recover()
		time.Sleep(wait)
		return next.run()
	}
}

func (a *app) finishJob(done jobDone) {
	a.running = nil
	if done(); len(a.queue) == 0 {
		a.holdUntil = time.Time{}
	}
}

// finishJobs carries out, in order, the changes that were asked for just before leaving.
func (a *app) finishJobs() {
	if a.running != nil {
		a.queue = slices.Insert(a.queue, 0, *a.running)
	}
	for _, j := range a.queue {
		if j.purpose == forSettings || j.purpose == forAction {
			j.run()
		}
	}
}
