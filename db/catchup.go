package db

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

// ClockSlack is how far behind another node's clock, or its commit, may be.
const ClockSlack = time.Minute

// SyncJournal has the journal note how far the database has got, and its new retractions. If the database has
// gone back in time, this first moves its IDs on, and does again the retractions that it lacks.
// It follows every write of this process. A journal that fails is no error here, as it logs that itself.
func (d *DB) SyncJournal(ctx context.Context) error {
	if d.journal == nil {
		return nil
	}
	if err := d.syncJournal(ctx); !errors.Is(err, errJournal) {
		return err
	}
	return nil
}

func (d *DB) syncJournal(ctx context.Context) error {
	// In this order, a write that comes between the two looks like no loss.
	known, err := d.journal.mark()
	if err != nil {
		return err
	}
	var present mark
	if err := d.readRow(ctx, present.columns(), d.dialect.selectMark()); err != nil || present == known {
		return unlessNotFound(err)
	}
	// The journal and the database seldom differ by more than the newest retractions, so only those are compared here.
	var recent retractionDifference
	if present.retractions != known.retractions {
		recent, err = d.compareRetractions(ctx, d.journal.recentRetractions)
		if err != nil {
			return err
		}
	}
	if present.behind(known) || len(recent.lost) > 0 {
		if err := d.catchUp(ctx, known); err != nil {
			return fmt.Errorf("%s has gone back in time, and cannot be put right: %w", d.name, err)
		}
		return nil
	}
	if slices.ContainsFunc(recent.unnoted, retraction.erases) {
		if err := d.dropEventsOfErasedRuns(ctx); err != nil {
			return err
		}
	}
	return d.journal.note(present, recent.unnoted)
}

func (r retraction) erases() bool { return r.kind == retractForget }

// retractionDifference is what only the journal has, and what only the database has.
type retractionDifference struct {
	lost, unnoted []retraction
}

// compareRetractions compares those from a time on, which the journal chooses.
func (d *DB) compareRetractions(
	ctx context.Context, list func() (since int64, noted []retraction, err error),
) (retractionDifference, error) {
	since, noted, err := list()
	if err != nil {
		return retractionDifference{}, err
	}
	stored, err := read(ctx, d, func(t txn) ([]retraction, error) { return t.retractionsSince(since) })
	if err != nil {
		return retractionDifference{}, err
	}
	return retractionDifference{lost: without(noted, stored), unnoted: without(stored, noted)}, nil
}

// catchUp puts right a database that has gone back in time, and has the journal note where that leaves it. Each step
// checks for itself that it is needed, since other nodes may be doing the same.
func (d *DB) catchUp(ctx context.Context, known mark) error {
	var moved bool
	err := d.commit(ctx, d.dialect.beginWrite, func(t txn) (err error) {
		moved, err = d.dialect.movePast(t, known)
		return err
	})
	if err != nil {
		return err
	}
	// The mark is read first, so that the journal never has one without the retractions up to it.
	var present mark
	if err := d.readRow(ctx, present.columns(), d.dialect.selectMark()); err != nil {
		return err
	}
	difference, err := d.compareRetractions(ctx, d.journal.allRetractions)
	if err != nil {
		return err
	}
	redone, err := d.redoAll(ctx, difference.lost)
	if moved || redone > 0 {
		d.log.Warn("the database has gone back in time, so the retractions that it lacked were done again, "+
			"and its IDs are past any that were given out", "retractions", redone)
	}
	if err != nil {
		return err
	}
	if err := d.dropEventsOfErasedRuns(ctx); err != nil {
		return err
	}
	return d.journal.note(present, difference.unnoted)
}

// redoAll returns how many it did. Each takes a transaction, in the order that they were first done.
func (d *DB) redoAll(ctx context.Context, lost []retraction) (redone int, err error) {
	if len(lost) == 0 {
		return 0, nil
	}
	keys, err := snapshot(ctx, d, txn.keysByDigest)
	if err != nil {
		return 0, err
	}
	if slices.ContainsFunc(lost, retraction.erases) {
		defer d.emptyWAL()
	}
	for _, r := range lost {
		var alreadyDone bool
		err := d.commit(ctx, d.dialect.beginWrite, func(t txn) (err error) {
			if alreadyDone, err = t.hasRetraction(r); alreadyDone || err != nil {
				return err
			}
			return t.redo(r, keys[r.keyDigest])
		})
		if err != nil {
			return redone, err
		}
		if !alreadyDone {
			redone++
		}
	}
	return redone, nil
}
