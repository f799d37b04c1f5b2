package journal

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"arcade.example/snake/arcade/internal/botcheck"
	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/throttle"
	"arcade.example/snake/db"
)

// storeBatch saves a batch's runs in one transaction, and each other piece of work in its own.
func (s *Saver) storeBatch(batch []*Receipt) error {
	ctx, cancel := context.WithTimeout(s.writeCtx, batchTimeout)
	defer cancel()
	// A failure may end in a failover to a database server that lacks recent writes. The journal puts those right first.
	if s.lastBatchFailed() {
		if err := s.DB.SyncJournal(ctx); err != nil {
			return err
		}
	}
	var runs []*Receipt
	for _, r := range batch {
		err := r.entry.Work.store(ctx, s, r)
		if err == nil && r.Kind == Run {
			runs = append(runs, r)
		}
		if err := s.loseIfRefused(r, err); err != nil {
			return err
		}
	}
	return s.storeRuns(ctx, runs)
}

// admit returns who to store the work as. It asks once, since each new player counts against a limit.
func (s *Saver) admit(ctx context.Context, r *Receipt) (db.Identity, error) {
	if r.who.Key != "" {
		return r.who, nil
	}
	who, err := s.Identify(ctx, r.entry.Owner)
	if err != nil {
		return db.Identity{}, err
	}
	r.who = who
	return who, nil
}

// store only prepares the run's row. storeBatch then saves the rows of a whole batch together.
func (run Played) store(ctx context.Context, s *Saver, r *Receipt) error {
	if r.row != nil {
		return nil
	}
	who, err := s.admit(ctx, r)
	if err != nil {
		return err
	}
	row, err := s.newRunRow(run)
	if err != nil {
		return err
	}
	address := r.entry.Owner.Address
	row.Player = who
	row.Address = address.String()
	row.Network = throttle.Name(address)
	r.row = &row
	return nil
}

var errNoReplay = refusal.New(refusal.Internal, "the run does not replay, which is a fault in the arcade")

// newRunRow replays a run for its score and its bot flags.
func (s *Saver) newRunRow(run Played) (row db.NewRun, err error) {
	// One run must not take the others in the queue down with it.
	defer func() {
		if cause := recover(); cause != nil {
			s.OnPanic(cause)
			err = errNoReplay
		}
	}()
	result := run.Result.Clone()
	score, scoreErr := result.Record.Score()
	flags, flagsErr := botcheck.Flags(result)
	record, recordErr := json.Marshal(result.Record)
	evidence, evidenceErr := json.Marshal(result.Evidence)
	if err := errors.Join(scoreErr, flagsErr, recordErr, evidenceErr); err != nil {
		s.Log.Error("a run does not replay", "error", err)
		return row, errNoReplay
	}
	return db.NewRun{
		Token: run.Token, At: run.At, Day: run.Day, Contest: run.Contest, Continues: run.Continues, Cut: run.Cut,
		Mode: result.Record.Mode, End: result.Record.End, Score: score, MS: solo.RankedMS(result.Record),
		Flags: flags, Recording: db.Recording{Record: record, Evidence: evidence},
	}, nil
}

func (s *Saver) storeRuns(ctx context.Context, receipts []*Receipt) error {
	if len(receipts) == 0 {
		return nil
	}
	started := time.Now()
	runs := make([]db.NewRun, len(receipts))
	for i, r := range receipts {
		runs[i] = *r.row
	}
	saved, err := s.DB.SaveRuns(ctx, runs)
	switch {
	case err != nil && len(receipts) == 1:
		return s.loseIfRefused(receipts[0], err)
	case errors.Is(err, db.ErrForgotten):
		// One of the owners was forgotten after being admitted. Splitting the batch saves the runs of the others.
		firstErr := s.storeRuns(ctx, receipts[:1])
		restErr := s.storeRuns(ctx, receipts[1:])
		return errors.Join(firstErr, restErr)
	case err != nil:
		return err
	}
	s.Metrics.SaveTime.Observe(time.Since(started).Seconds())
	for i, r := range receipts {
		r.setStatus(Status{State: Saved, Saved: saved[i]})
	}
	return nil
}

// loseIfRefused marks the work as lost if err is a refusal, which no retry could change. It returns any other error.
func (s *Saver) loseIfRefused(r *Receipt, err error) error {
	why, refused := identity.Refusal(err)
	if !refused {
		return err
	}
	r.setStatus(Status{State: Lost, Why: why})
	if run, isRun := r.entry.Work.(Played); isRun {
		s.EndLease(run.Token)
	}
	if r.recovered {
		s.Log.Warn("work from the journal was not saved", "kind", r.Kind, "why", why.Error())
	}
	return nil
}

// markSavedUnless marks the work as saved unless its write failed, and returns that write's error.
func (r *Receipt) markSavedUnless(err error) error {
	if err == nil {
		r.setStatus(Status{State: Saved})
	}
	return err
}
