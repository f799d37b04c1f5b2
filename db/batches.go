package db

import (
	"context"
	"time"
)

// inBatches repeats a write for as long as a query finds a row. What is left to do is in the database, so any program
// can carry on after a restart. It rests for as long as each write took, which is when saves get their turn.
func (d *DB) inBatches(ctx context.Context, batch func(txn) error, due string, args ...any) error {
	for {
		var more bool
		if err := d.readRow(ctx, []any{&more}, `SELECT EXISTS (`+due+`)`, args...); err != nil || !more {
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
