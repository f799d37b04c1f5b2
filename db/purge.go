package db

import (
	"context"
	"fmt"
	"slices"
	"time"
)

const (
	// scrubWait outlasts any listing.
	scrubWait  = 200 * time.Millisecond
	scrubRetry = 15 * time.Second
)

// purge is write for work that deletes personal data, which must not stay readable in SQLite's files.
func (d *DB) purge(ctx context.Context, work func(txn) error) error {
	if err := d.write(ctx, work); err != nil {
		return err
	}
	d.wipe(ctx)
	return nil
}

// wipe follows such work, which is done whatever happens now. What a fault leaves, the next wipe takes.
func (d *DB) wipe(ctx context.Context) {
	if d.dialect == sqliteDialect {
		_ = transact(ctx, d.writer, &d.dialect.writes, txn.clearGaps)
		d.scrub()
	}
}

// clearGaps wipes the unused middle of each page that holds names, keys or addresses. When SQLite moves
// a row to another page it can leave a copy there, which secure_delete misses. VACUUM would rewrite every run too.
func (t txn) clearGaps() error {
	numbers, err := all(t, single[int64], `SELECT pageno FROM dbstat WHERE pagetype IN ('internal', 'leaf') AND name IN
		(SELECT name FROM sqlite_schema WHERE tbl_name IN
		('players', 'renames', 'player_keys', 'addresses', 'nodes', 'newcomers', 'appeals', 'leases'))`)
	if err != nil {
		return err
	}
	for _, number := range numbers {
		page, err := one(t, single[[]byte], `SELECT data FROM sqlite_dbpage WHERE pgno = $1`, number)
		if err != nil {
			return err
		}
		if gap := gapOf(page); slices.ContainsFunc(gap, func(b byte) bool { return b != 0 }) {
			clear(gap)
			if err := t.exec(`UPDATE sqlite_dbpage SET data = $2 WHERE pgno = $1`, number, page); err != nil {
				return err
			}
		}
	}
	return nil
}

// scrub moves the WAL into the file and empties it, as both hold pages as they
// were. A long read such as a backup prevents that, and so it is tried again.
func (d *DB) scrub() {
	if d.dialect != sqliteDialect {
		return
	}
	ctx := context.Background()
	writer, err := d.writer.Conn(ctx)
	if err != nil {
		return
	}
	defer writer.Close()
	// Saves wait for as long as this does. If either pragma fails, so does the connection.
	waitFor := func(limit time.Duration) {
		_, _ = writer.ExecContext(ctx, fmt.Sprint(`PRAGMA busy_timeout = `, limit.Milliseconds()))
	}
	waitFor(scrubWait)
	defer waitFor(busyTimeout)
	var blocked, frames, moved int
	err = writer.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&blocked, &frames, &moved)
	if err == nil && blocked != 0 {
		d.scheduleScrub(time.AfterFunc(scrubRetry, d.scrub))
	}
}

func (d *DB) scheduleScrub(next *time.Timer) {
	if earlier := d.nextScrub.Swap(next); earlier != nil {
		earlier.Stop()
	}
}
