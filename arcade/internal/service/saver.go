package service

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"arcade.example/snake/arcade/internal/botcheck"
	"arcade.example/snake/arcade/internal/play"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
)

const (
	saveBatch   = 32
	saveTimeout = 10 * time.Second
	saveRetry   = time.Second
	// maxBacklog is in bytes, and holds some 10,000 ordinary runs.
	maxBacklog = 64 << 20
)

// SaveState is how far a run has got.
type SaveState uint8

// Delayed means that a try failed and another will follow. Saved and Lost are final.
const (
	Saving SaveState = iota
	Delayed
	Saved
	Lost
)

// SaveStatus is what to tell a player of their run.
type SaveStatus struct {
	State SaveState
	db.Saved
	// Why explains a lost run.
	Why string
}

// Receipt follows a run on its way to disk.
type Receipt struct {
	visit  *Visit
	result play.Result
	run    db.NewRun
	status atomic.Pointer[SaveStatus]
	// Answered is closed when the state first moves on from Saving.
	Answered chan struct{}
}

// Status returns the latest news.
func (r *Receipt) Status() SaveStatus { return *r.status.Load() }

func (r *Receipt) tell(status SaveStatus) {
	before := r.status.Swap(&status).State
	if before == Saving {
		close(r.Answered)
	}
	if before != status.State {
		r.visit.Wake.Send()
	}
}

func (r *Receipt) weight() int { return 2000 + 100*len(r.result.Record.Turns) }

// saver is the queue of runs on their way to disk. It outlives their connections.
type saver struct {
	mu      sync.Mutex
	queue   []*Receipt
	weight  int
	arrived wake.Signal
	failing atomic.Bool
}

// Save hands over a finished run without waiting. It returns nil for one that
// is not kept: a guest's, or one that scored nothing.
func (v *Visit) Save(deal Deal, result play.Result) *Receipt {
	s, record, now := v.service, result.Record, time.Now()
	s.metrics.Runs.WithLabelValues(string(record.Mode), string(record.End)).Inc()
	if v.Actor.Key == "" || result.Score == 0 {
		return nil
	}
	r := &Receipt{visit: v, result: result, Answered: make(chan struct{}), run: db.NewRun{Token: rand.Text(),
		Address: v.Actor.Address.String(), Mode: record.Mode, End: record.End, Day: db.DayOf(now), At: now}}
	if record.Mode.Daily() {
		r.run.Day = deal.Day
	}
	r.status.Store(&SaveStatus{})
	if s.saver.failing.Load() {
		r.tell(SaveStatus{State: Delayed})
	}
	if !s.enqueue(r) {
		s.metrics.SaveFailures.Inc()
		r.tell(SaveStatus{State: Lost, Why: "the database has been down for too long"})
	}
	return r
}

// enqueue reports whether there was room.
func (s *Service) enqueue(r *Receipt) bool {
	q := &s.saver
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.weight > maxBacklog {
		return false
	}
	s.push(r)
	q.arrived.Send()
	return true
}

// push needs the saver's lock.
func (s *Service) push(r *Receipt) {
	s.saver.queue, s.saver.weight = append(s.saver.queue, r), s.saver.weight+r.weight()
	s.metrics.SaveBacklog.Set(float64(len(s.saver.queue)))
}

func (s *Service) dequeue(most int) []*Receipt {
	q := &s.saver
	q.mu.Lock()
	defer q.mu.Unlock()
	n := min(most, len(q.queue))
	batch := append([]*Receipt{}, q.queue[:n]...)
	clear(q.queue[:n])
	q.queue = q.queue[n:]
	for _, r := range batch {
		q.weight -= r.weight()
	}
	s.metrics.SaveBacklog.Set(float64(len(q.queue)))
	return batch
}

func (s *Service) keepSaving(ctx context.Context) {
	for {
		var retry <-chan time.Time
		arrived := s.saver.arrived
		if s.flush() != nil {
			arrived, retry = nil, time.After(saveRetry)
		}
		select {
		case <-arrived:
		case <-retry:
		case <-ctx.Done():
			return
		}
	}
}

// flush saves until the queue is empty or a try fails. After a failure it takes
// one run at a time, in rotation, so that no single run can block the rest.
func (s *Service) flush() error {
	for {
		size := saveBatch
		if s.saver.failing.Load() {
			size = 1
		}
		batch := s.dequeue(size)
		if len(batch) == 0 {
			s.saver.failing.Store(false)
			return nil
		}
		if err := s.saveBatch(batch); err != nil {
			s.delay(batch, err)
			return err
		}
		if s.saver.failing.Swap(false) {
			s.log.Info("saving works again")
		}
	}
}

func (s *Service) delay(batch []*Receipt, cause error) {
	s.metrics.SaveFailures.Inc()
	if !s.saver.failing.Swap(true) {
		s.log.Error("runs cannot be saved; keeping them and trying again", "error", cause)
	}
	q := &s.saver
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, r := range batch {
		if r.Status().State != Lost {
			s.push(r)
		}
	}
	for _, r := range q.queue {
		r.tell(SaveStatus{State: Delayed})
	}
}

func (s *Service) saveBatch(batch []*Receipt) error {
	// Not the connection's context: cancelling that would interrupt the write.
	ctx, cancel := context.WithTimeout(context.Background(), saveTimeout)
	defer cancel()
	var (
		accepted []*Receipt
		runs     []db.NewRun
	)
	for _, r := range batch {
		err := s.prepare(ctx, r)
		if why, refused := refusal.In(err); refused {
			r.tell(SaveStatus{State: Lost, Why: string(why)})
			continue
		} else if err != nil {
			return err
		}
		accepted, runs = append(accepted, r), append(runs, r.run)
	}
	started := time.Now()
	saved, err := s.db.SaveRuns(ctx, runs)
	if err != nil {
		return err
	}
	s.metrics.SaveTime.Observe(time.Since(started).Seconds())
	for i, r := range accepted {
		r.tell(SaveStatus{State: Saved, Saved: saved[i]})
	}
	return nil
}

const errNoReplay = refusal.Error("the run does not replay, which is a fault in the arcade")

// prepare fills in the run, once. The score stored is the one that its record replays to.
func (s *Service) prepare(ctx context.Context, r *Receipt) (err error) {
	if r.visit.forgotten.Load() {
		return errForgotten
	} else if r.run.Player.Key != "" {
		return nil
	}
	// One run must not take the others in the queue down with it.
	defer func() {
		if cause := recover(); cause != nil {
			s.ReportPanic(cause)
			err = errNoReplay
		}
	}()
	actor := r.visit.Actor
	me, err := s.Self(ctx, actor)
	if err != nil {
		return err
	}
	if err := s.checkRoomFor(me, actor); err != nil {
		return err
	}
	var problems [4]error
	r.run.Score, problems[0] = r.result.Record.Score()
	r.run.Flags, problems[1] = botcheck.Flags(r.result)
	r.run.Recording.Record, problems[2] = json.Marshal(r.result.Record)
	r.run.Recording.Evidence, problems[3] = json.Marshal(r.result.Evidence)
	if err := errors.Join(problems[:]...); err != nil {
		s.log.Error("a run does not replay", "error", err)
		return errNoReplay
	}
	r.run.Player = s.identify(actor)
	return nil
}
