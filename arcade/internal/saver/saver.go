// Package saver takes finished work to the database: runs, match results and
// settings. It waits out a failure, and outlives the connections that the work came from.
package saver

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
)

const (
	batchSize    = 32
	batchTimeout = 10 * time.Second
	retryGap     = time.Second
)

// Options are a saver's parts.
type Options struct {
	DB      *db.DB
	Log     *slog.Logger
	Metrics *metrics.Metrics
	// Admit returns who to store an actor's work as, or refuses it.
	Admit   func(context.Context, identity.Actor) (db.Identity, error)
	OnPanic func(cause any)
}

// Saver is a node's queue of work.
type Saver struct {
	Options
	arrived wake.Signal
	failing atomic.Bool
	lastRun atomic.Pointer[Receipt]

	mu     sync.Mutex
	queue  []*Receipt
	weight int
	// entries are the runs of contests that have been handed over, and may not be saved yet.
	entries []entry
}

// New returns a saver that stores nothing until [Saver.KeepSaving] runs.
func New(options Options) *Saver { return &Saver{Options: options, arrived: wake.New()} }

// Failing reports whether the last try failed.
func (s *Saver) Failing() bool { return s.failing.Load() }

// KeepSaving stores work as it arrives, until ctx ends.
func (s *Saver) KeepSaving(ctx context.Context) {
	for {
		var retry <-chan time.Time
		arrived := s.arrived
		if s.flush() != nil {
			arrived, retry = nil, time.After(retryGap)
		}
		select {
		case <-arrived:
		case <-retry:
		case <-ctx.Done():
			return
		}
	}
}

// Finish stores what is left after KeepSaving, and tries again until ctx ends.
func (s *Saver) Finish(ctx context.Context) error {
	for err := s.flush(); err != nil; err = s.flush() {
		select {
		case <-time.After(retryGap):
		case <-ctx.Done():
			left := map[Kind]int{}
			for _, r := range s.queue {
				left[r.Kind]++
			}
			return fmt.Errorf("%d runs were not saved, nor %d match results and %d settings: %w",
				left[Run], left[Match], left[Setting], err)
		}
	}
	return nil
}

// flush saves until the queue is empty or a try fails. After a failure it takes
// one piece at a time, in rotation, so that no single one can block the rest.
func (s *Saver) flush() error {
	for {
		size := batchSize
		if s.failing.Load() {
			size = 1
		}
		batch := s.dequeue(size)
		if len(batch) == 0 {
			s.failing.Store(false)
			return nil
		}
		if err := s.storeBatch(batch); err != nil {
			s.Metrics.SaveFailures.Inc()
			if !s.failing.Swap(true) {
				s.Log.Error("runs cannot be saved; keeping them and trying again", "error", err)
			}
			s.requeue(batch)
			return err
		}
		if s.failing.Swap(false) {
			s.Log.Info("saving works again")
		}
	}
}

func (s *Saver) storeBatch(batch []*Receipt) error {
	// Not a connection's context: cancelling that would interrupt the write.
	ctx, cancel := context.WithTimeout(context.Background(), batchTimeout)
	defer cancel()
	var runs []*Receipt
	for _, r := range batch {
		if ofMatch, isShared := r.work.(shared); isShared {
			status, err := ofMatch.handle(ctx, s)
			if err != nil {
				return err
			}
			r.tell(status)
			continue
		}
		err := s.prepare(ctx, r)
		if alone, isSingle := r.work.(single); err == nil && isSingle {
			if err = alone.store(ctx, s.DB, r.who); err == nil {
				r.tell(Status{State: Saved})
			}
		} else if err == nil {
			runs = append(runs, r)
		}
		if err := r.loseIfRefused(err); err != nil {
			return err
		}
	}
	return s.storeRuns(ctx, runs)
}

func (s *Saver) prepare(ctx context.Context, r *Receipt) error {
	if r.who.Key == "" {
		who, err := s.Admit(ctx, r.owner.Actor)
		if err != nil {
			return err
		}
		r.who = who
	}
	if finished, isRun := r.work.(*run); isRun {
		finished.Player = r.who
		return s.judge(finished)
	}
	return nil
}

func (s *Saver) storeRuns(ctx context.Context, receipts []*Receipt) error {
	if len(receipts) == 0 {
		return nil
	}
	runs, started := make([]db.NewRun, len(receipts)), time.Now()
	for i, r := range receipts {
		runs[i] = r.work.(*run).NewRun // all other work is single
	}
	saved, err := s.DB.SaveRuns(ctx, runs)
	switch {
	case err == nil:
	case len(receipts) == 1:
		return receipts[0].loseIfRefused(err)
	case errors.Is(err, db.ErrForgotten): // by one of them, since it was let in
		return errors.Join(s.storeRuns(ctx, receipts[:1]), s.storeRuns(ctx, receipts[1:]))
	default:
		return err
	}
	s.Metrics.SaveTime.Observe(time.Since(started).Seconds())
	for i, r := range receipts {
		r.tell(Status{State: Saved, Saved: saved[i]})
	}
	return nil
}

// loseIfRefused gives up work that no later try could store, and returns any other error.
func (r *Receipt) loseIfRefused(err error) error {
	if why, refused := identity.Refusal(err); refused {
		r.tell(Status{State: Lost, Why: why})
		return nil
	}
	return err
}
