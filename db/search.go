package db

import "context"

// searchers is how many readers may run long queries at once. The other readers stay free for players.
const searchers = 2

// search is [read] for work that may go through much of the database, as moderators' listings do.
func search[T any](ctx context.Context, d *DB, work func(txn) (T, error)) (result T, err error) {
	err = d.attempt(ctx, func(ctx context.Context) error {
		return d.asSearcher(ctx, func() (err error) {
			result, err = snapshot(ctx, d, work)
			return err
		})
	})
	return result, err
}

func (d *DB) asSearcher(ctx context.Context, work func() error) error {
	select {
	case d.searching <- struct{}{}:
		defer func() { <-d.searching }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}
