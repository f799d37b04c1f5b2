package db

import (
	"context"
	"time"
)

// inBatches repeats a write for as long as the query due finds a row. What is left to do is in the database, so any
// program can carry on after a restart. After each write it waits for as long as the write took, to let saves through.
func (d *DB) inBatches(ctx context.Context, batch func(txn) error, due string, args ...any) error {
	for {
		var more bool
		err := d.readRow(ctx, []any{&more}, `SELECT EXISTS (`+due+`)`, args...)
		if err != nil || !more {
			return err
		}
		began := time.Now()
		if err := d.write(ctx, batch); err != nil {
			return err
		}
		select {
		case <-time.After(time.Since(began)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
