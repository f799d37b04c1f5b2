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

// storeBatch gives runs one transaction together, and each other piece of work its own.
func (s *Saver) storeBatch(batch []*Receipt) error {
	ctx, cancel := context.WithTimeout(s.writes, batchTimeout)
	defer cancel()
	// The failure may have ended with another database server, which has less than the last.
	if s.lastTryFailed.Load() {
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
	who, err := s.Admit(ctx, r.entry.Owner)
	if err == nil {
		r.who = who
	}
	return who, err
}

// store only makes a run's row, for storeRuns.
func (run Played) store(ctx context.Context, s *Saver, r *Receipt) error {
	if r.row != nil {
		return nil
	}
	who, err := s.admit(ctx, r)
	if err != nil {
		return err
	}
	row, err := s.judge(run)
	if err != nil {
		return err
	}
	address := r.entry.Owner.Address
	row.Player, row.Address, row.Network = who, address.String(), throttle.Name(address)
	r.row = &row
	return nil
}

var errNoReplay = refusal.New(refusal.Internal, "the run does not replay, which is a fault in the arcade")

// judge makes a run's row. The score stored is the one that its record replays to.
func (s *Saver) judge(run Played) (row db.NewRun, err error) {
	// One run must not take the others in the queue down with it.
	defer func() {
		if cause := recover(); cause != nil {
			s.OnPanic(cause)
			err = errNoReplay
		}
	}()
	result := run.Result.Clone()
	score, noScore := result.Record.Score()
	flags, noFlags := botcheck.Flags(result)
	record, noRecord := json.Marshal(result.Record)
	evidence, noEvidence := json.Marshal(result.Evidence)
	if err := errors.Join(noScore, noFlags, noRecord, noEvidence); err != nil {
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
	runs, started := make([]db.NewRun, len(receipts)), time.Now()
	for i, r := range receipts {
		runs[i] = *r.row
	}
	saved, err := s.DB.SaveRuns(ctx, runs)
	switch {
	case err == nil:
	case len(receipts) == 1:
		return s.loseIfRefused(receipts[0], err)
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
func (s *Saver) loseIfRefused(r *Receipt, err error) error {
	why, refused := identity.Refusal(err)
	if !refused {
		return err
	}
	r.tell(Status{State: Lost, Why: why})
	if run, isRun := r.entry.Work.(Played); isRun {
		s.EndLease(run.Token)
	}
	if r.recovered {
		s.Log.Warn("work from the journal was not saved", "kind", r.Kind, "why", why.Error())
	}
	return nil
}

// tellIfSaved ends the storing of work that has nothing more to tell.
func (r *Receipt) tellIfSaved(err error) error {
	if err == nil {
		r.tell(Status{State: Saved})
	}
	return err
}
