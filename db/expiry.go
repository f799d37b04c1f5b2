package db

import (
	"context"
	"fmt"
	"time"
)

// expiryBatch is how many rows one transaction deletes.
const expiryBatch = 500

// expiries say which rows have expired: those that meet the condition, where $1 is the time now less after.
var expiries = []struct {
	table, key, condition string
	after                 time.Duration
}{
	{"addresses", "player_id, address", "seen_at <= $1", addressLifetime},
	{"link_codes", "player_id", "expires_at <= $1", 0},
	{"leases", "token", "until <= $1", 0},
	{"retractions", retractionFields, "at <= $1", retractionLifetime},
	{"newcomers", "player_id", "at <= $1 AND NOT was_held", floodLifetime},
	{"newcomers", "player_id", "at <= $1", addressLifetime},
}

// Expire deletes expired rows from the database and the journal, and clears the nodes' reports.
func (d *DB) Expire(ctx context.Context, now time.Time) error {
	for _, e := range expiries {
		due := fmt.Sprintf(`SELECT %s FROM %s WHERE %s`, e.key, e.table, e.condition)
		deleteSome := fmt.Sprintf(`DELETE FROM %s WHERE (%s) IN (%s LIMIT %d)`, e.table, e.key, due, expiryBatch)
		cutOff := millis(now.Add(-e.after))
		if err := d.inBatches(ctx, func(t txn) error { return t.exec(deleteSome, cutOff) }, due, cutOff); err != nil {
			return err
		}
	}
	if err := d.write(ctx, func(t txn) error { return t.exec(clearNodeReports) }); err != nil {
		return err
	}
	d.emptyWAL()
	if d.journal != nil {
		_ = d.journal.expire(now) // the journal logs its own failures
	}
	return nil
}
