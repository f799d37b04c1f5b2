// Package journal takes finished work to the database: runs, match results and settings. It outlives the
// connections that the work came from. What the database does not take waits in the node's journal,
// beside the runs in progress.
package journal

import (
	"bytes"
	"cmp"
	"context"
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
	// patience is how long a batch may take before those who wait are told so. It is within a server's time for farewells.
	patience = 1500 * time.Millisecond
	// lastTry is how long the database still gets once a server is told to stop at once.
	lastTry = 500 * time.Millisecond
)

// Options are a saver's parts.
type Options struct {
	DB      *db.DB
	Journal *db.Journal
	Node    db.NodeID
	Log     *slog.Logger
	Metrics *metrics.Metrics
	// Admit returns who to store an actor's work as, or refuses it.
	Admit   func(context.Context, identity.Actor) (db.Identity, error)
	OnPanic func(cause any)
}

// Saver is a node's queue of work.
type Saver struct {
	Options
	arrived, journalDue wake.Signal
	// lastTryFailed has the next one go warily.
	lastTryFailed atomic.Bool
	// databaseFailing is also set while a try takes too long. Owners are then told where their work is.
	databaseFailing, journalFailing atomic.Bool
	// writes is no connection's context, so that leaving interrupts no write.
	writes        context.Context
	abandonWrites context.CancelFunc

	// journalTurn guards the writing of the journal, and these.
	journalTurn  chan struct{}
	hasRecovered bool
	// inProgress is the latest checkpoints, and inProgressID their place in the journal.
	inProgress   bytes.Buffer
	inProgressID db.WorkID

	mu sync.Mutex
	// queue has all the work that is not final, oldest first.
	queue  []*Receipt
	weight int
	lastID db.WorkID
}

// New returns a saver that stores nothing until [Saver.KeepSaving] runs.
func New(options Options) *Saver {
	s := &Saver{Options: options, arrived: wake.New(), journalDue: wake.New(), journalTurn: make(chan struct{}, 1)}
	s.writes, s.abandonWrites = context.WithCancel(context.Background())
	return s
}

// Failing reports whether the last try failed, or this one takes too long.
func (s *Saver) Failing() bool { return s.databaseFailing.Load() }

// CanKeep is false while the journal fails. A full disk shows there first, and would fail the database too.
func (s *Saver) CanKeep() bool { return !s.journalFailing.Load() }

// Recover saves what the last server left in the journal, as far as the database takes it.
func (s *Saver) Recover() {
	_ = s.writeJournal() // it logs its own trouble, and recovers the work once it can
	_ = s.flush()        // KeepSaving tries again
}

// KeepSaving stores work as it arrives, until ctx ends.
func (s *Saver) KeepSaving(ctx context.Context) {
	var journal sync.WaitGroup
	defer journal.Wait()
	journal.Go(func() { s.keepWritingJournal(ctx) })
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

// Hurry gives up on the database in a moment, if the journal then has all that is left.
func (s *Saver) Hurry() {
	time.AfterFunc(lastTry, func() {
		if s.writeJournal() == nil {
			s.abandonWrites()
		}
	})
}

// Finish follows KeepSaving, and returns how much work it has left in the journal. If some is in neither that nor the
// database, it tries both until ctx ends.
func (s *Saver) Finish(ctx context.Context) (int, error) {
	var databaseErr error
	s.SetCheckpoints(func(func(identity.Actor, Played) bool) {}) // every run has ended
	if !s.lastTryFailed.Load() {
		databaseErr = s.flush()
	}
	for {
		journalErr := s.writeJournal()
		left, atRisk := s.countWaiting()
		if len(atRisk) == 0 {
			return left, nil
		}
		select {
		case <-time.After(retryGap):
			databaseErr = s.flush()
		case <-ctx.Done():
			return left, fmt.Errorf("%d runs were not saved, nor %d match results and %d settings: %w",
				atRisk[Run], atRisk[Match], atRisk[Setting]+atRisk[Length], cmp.Or(databaseErr, journalErr))
		}
	}
}

func (s *Saver) countWaiting() (kept int, atRisk map[Kind]int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	atRisk = map[Kind]int{}
	for _, r := range s.queue {
		if r.Status().State == Kept {
			kept++
		} else if r.Kind != errand {
			atRisk[r.Kind]++
		}
	}
	return kept, atRisk
}

// flush saves until the queue is empty or a try fails. After a failure it takes
// one piece at a time, in rotation, so that no single one can block the rest.
func (s *Saver) flush() error {
	for {
		size := batchSize
		if s.lastTryFailed.Load() {
			size = 1
		}
		batch := s.nextBatch(size)
		if len(batch) == 0 {
			return nil
		}
		err := s.storePatiently(batch)
		s.endBatch(batch)
		if err != nil {
			s.Metrics.SaveFailures.Inc()
			if !s.lastTryFailed.Swap(true) {
				s.Log.Error("runs cannot be saved; keeping them and trying again", "error", err)
			}
			s.reportTrouble()
			return err
		}
		s.databaseFailing.Store(false)
		if s.lastTryFailed.Swap(false) {
			s.Log.Info("saving works again")
		}
	}
}

// storePatiently reports trouble if the database is slow, and goes on waiting for it.
func (s *Saver) storePatiently(batch []*Receipt) error {
	stored := make(chan error, 1)
	go func() { stored <- s.storeBatch(batch) }()
	select {
	case err := <-stored:
		return err
	case <-time.After(patience):
		s.reportTrouble()
		return <-stored
	}
}

// reportTrouble has all that waits written to the journal, and its owners told.
func (s *Saver) reportTrouble() {
	s.databaseFailing.Store(true)
	s.journalDue.Send()
}
