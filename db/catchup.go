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

// SyncJournal copies the database's watermark and new retractions to the journal. If the database has gone back in
// time, it first moves the IDs past the journal's watermark, and redoes the retractions that were lost. It runs after
// every write of this process. A failure of the journal is not returned, as the journal logs it.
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
	// The journal is read first. In the other order, a write between the two reads would look like a loss.
	known, err := d.journal.watermark()
	if err != nil {
		return err
	}
	var present watermark
	if err := d.readRow(ctx, present.columns(), d.dialect.selectWatermark()); err != nil {
		return unlessNotFound(err) // a standby has no watermark
	}
	if present == known {
		return nil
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
	if slices.ContainsFunc(recent.unjournalled, retraction.erases) {
		if err := d.dropEventsOfErasedRuns(ctx); err != nil {
			return err
		}
	}
	return d.journal.advance(present, recent.unjournalled)
}

func (r retraction) erases() bool { return r.kind == retractForget }

// retractionDifference holds the retractions that only the journal has (lost) and only the database has (unjournalled).
type retractionDifference struct {
	lost, unjournalled []retraction
}

// compareRetractions compares the retractions that list reads from the journal with the database's of the same period.
func (d *DB) compareRetractions(
	ctx context.Context, list func() (since int64, journalled []retraction, err error),
) (retractionDifference, error) {
	since, journalled, err := list()
	if err != nil {
		return retractionDifference{}, err
	}
	stored, err := read(ctx, d, func(t txn) ([]retraction, error) { return t.retractionsSince(since) })
	if err != nil {
		return retractionDifference{}, err
	}
	return retractionDifference{lost: without(journalled, stored), unjournalled: without(stored, journalled)}, nil
}

// catchUp repairs a database that has gone back in time, and gives the journal its new watermark. Each step checks for
// itself that it is needed, since other nodes may be doing the same.
func (d *DB) catchUp(ctx context.Context, known watermark) error {
	var moved bool
	err := d.commit(ctx, d.dialect.beginWrite, func(t txn) (err error) {
		moved, err = d.dialect.movePast(t, known)
		return err
	})
	if err != nil {
		return err
	}
	// The watermark is read first, so that the journal never stores a watermark without the retractions up to it.
	var present watermark
	if err := d.readRow(ctx, present.columns(), d.dialect.selectWatermark()); err != nil {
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
	return d.journal.advance(present, difference.unjournalled)
}

// redoAll redoes lost retractions in their first order, each in its own transaction, and returns how many it redid.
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
			alreadyDone, err = t.hasRetraction(r)
			if err != nil || alreadyDone {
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
