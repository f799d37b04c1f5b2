// Package journal keeps a node from losing what its players have earned. Its [Saver] queues finished runs, match
// results and settings, and writes them to the database even after their connections have gone. Work that the database
// does not take, and checkpoints of the runs in progress, are copied to the journal: a SQLite file from which the next
// start recovers them.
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
	// slowAfter is how long a batch may take before its owners are told that it is not saved yet. It is shorter than the
	// time that a stopping server gives sessions to print their last lines.
	slowAfter = 1500 * time.Millisecond
	// hurryGrace is how long the database still gets after [Saver.Hurry].
	hurryGrace = 500 * time.Millisecond
)

// How the database has answered lately.
const (
	// databaseWorking means that the last batch was stored, and the current one is not slow.
	databaseWorking int32 = iota
	// databaseSlow means that the last batch was stored, but the current one has taken longer than slowAfter.
	databaseSlow
	// databaseFailed means that the last batch was not stored.
	databaseFailed
)

// Options are a saver's parts.
type Options struct {
	DB      *db.DB
	Journal *db.Journal
	Node    db.NodeID
	Log     *slog.Logger
	Metrics *metrics.Metrics
	// Identify returns who to store an actor's work as, or refuses it.
	Identify func(context.Context, identity.Actor) (db.Identity, error)
	OnPanic  func(cause any)
}

// Saver is a node's queue of work for the database.
type Saver struct {
	Options
	// arrived wakes the goroutine that writes to the database, and journalDue the one that writes the journal.
	arrived, journalDue wake.Signal
	// databaseState is databaseWorking, databaseSlow or databaseFailed. Only flush changes it.
	databaseState  atomic.Int32
	journalFailing atomic.Bool
	// writeCtx is the context of every database write. Only Hurry cancels it, so a player's leaving interrupts none.
	writeCtx     context.Context
	cancelWrites context.CancelFunc

	// journalLock guards the journal and the three fields below. It is a channel because it is held while a write
	// waits, and a goroutine that waits for a mutex would stop the simulated clock of the tests.
	journalLock chan struct{}
	// recovered is true once the last server's work has been read from the journal.
	recovered bool
	// checkpoints holds the runs in progress, encoded, and checkpointsID is their ID in the journal.
	checkpoints   bytes.Buffer
	checkpointsID db.WorkID

	mu sync.Mutex
	// queue has all the work that is neither saved nor lost, and queueSize is roughly its bytes.
	queue     []*Receipt
	queueSize int
	lastID    db.WorkID
}

// New returns a saver that stores nothing until [Saver.KeepSaving] runs.
func New(options Options) *Saver {
	s := &Saver{Options: options, arrived: wake.New(), journalDue: wake.New(), journalLock: make(chan struct{}, 1)}
	s.writeCtx, s.cancelWrites = context.WithCancel(context.Background())
	return s
}

// DatabaseFailing reports whether the database failed to store the last batch, or is slow to store the current one.
func (s *Saver) DatabaseFailing() bool { return s.databaseState.Load() != databaseWorking }

func (s *Saver) lastBatchFailed() bool { return s.databaseState.Load() == databaseFailed }

// JournalWorks reports whether the last write of the journal worked. A full disk shows there first, and would fail the
// database too.
func (s *Saver) JournalWorks() bool { return !s.journalFailing.Load() }

// Recover saves what the last server left in the journal, as far as the database takes it.
func (s *Saver) Recover() {
	// Both log their own failures, and KeepSaving tries them again.
	_ = s.writeJournal()
	_ = s.flush()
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
			arrived = nil // New work must not bring the retry forward.
			retry = time.After(retryGap)
		}
		select {
		case <-arrived:
		case <-retry:
		case <-ctx.Done():
			return
		}
	}
}

// Hurry keeps a stopping server from waiting for the database. After hurryGrace it writes the queue to the journal, and
// then cancels every database write, present and future. If the journal fails, the database is the work's only hope, so
// the writes go on.
func (s *Saver) Hurry() {
	time.AfterFunc(hurryGrace, func() {
		if s.writeJournal() == nil {
			s.cancelWrites()
		}
	})
}

// Finish gets the queue into the database or the journal, and returns how many pieces of work it left in the journal.
// While some work is in neither, it tries both again until ctx ends. Call it after KeepSaving has returned.
func (s *Saver) Finish(ctx context.Context) (int, error) {
	s.SetCheckpoints(noCheckpoints) // Every run has ended.
	var databaseErr error
	// A database that has just failed is waited for again only if the journal fails too.
	if !s.lastBatchFailed() {
		databaseErr = s.flush()
	}
	for {
		journalErr := s.writeJournal()
		kept, atRisk := s.countWaiting()
		if len(atRisk) == 0 {
			return kept, nil
		}
		select {
		case <-time.After(retryGap):
			databaseErr = s.flush()
		case <-ctx.Done():
			return kept, fmt.Errorf("%d runs were not saved, nor %d match results and %d settings: %w",
				atRisk[Run], atRisk[Match], atRisk[Setting]+atRisk[Length], cmp.Or(databaseErr, journalErr))
		}
	}
}

func noCheckpoints(func(identity.Actor, Played) bool) {}

// countWaiting counts the queued work that is in the journal, and by kind the work that is only in memory.
func (s *Saver) countWaiting() (kept int, atRisk map[Kind]int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	atRisk = map[Kind]int{}
	for _, r := range s.queue {
		if r.Status().State == Kept {
			kept++
		} else if r.Kind != task {
			atRisk[r.Kind]++
		}
	}
	return kept, atRisk
}

// flush saves until the queue is empty or a batch fails. After a failure it takes one piece of work at a time, in
// rotation, so that a piece that always fails cannot block the rest.
func (s *Saver) flush() error {
	for {
		retrying := s.lastBatchFailed()
		limit := batchSize
		if retrying {
			limit = 1
		}
		batch := s.nextBatch(limit)
		if len(batch) == 0 {
			return nil
		}
		err := s.storeAndReportIfSlow(batch)
		s.endBatch(batch)
		if err != nil {
			s.Metrics.SaveFailures.Inc()
			if !retrying {
				s.Log.Error("runs cannot be saved; keeping them and trying again", "error", err)
			}
			s.databaseState.Store(databaseFailed)
			s.journalDue.Send()
			return err
		}
		s.databaseState.Store(databaseWorking)
		if retrying {
			s.Log.Info("saving works again")
		}
	}
}

// storeAndReportIfSlow waits for the batch however long it takes. After slowAfter, it has the queue written to the
// journal and its owners told.
func (s *Saver) storeAndReportIfSlow(batch []*Receipt) error {
	stored := make(chan error, 1)
	go func() { stored <- s.storeBatch(batch) }()
	select {
	case err := <-stored:
		return err
	case <-time.After(slowAfter):
		s.databaseState.CompareAndSwap(databaseWorking, databaseSlow)
		s.journalDue.Send()
		return <-stored
	}
}
