package db

import (
	"context"
	"fmt"
	"time"
)

const (
	// checkpointWait is long enough for any listing to finish.
	checkpointWait  = 200 * time.Millisecond
	checkpointRetry = 15 * time.Second
)

// purge is [DB.write] for work that deletes personal data. SQLite's secure_delete zeroes the rows that are deleted,
// and the checkpoint removes the earlier versions of their pages.
func (d *DB) purge(ctx context.Context, work func(txn) error) error {
	if err := d.write(ctx, work); err != nil {
		return err
	}
	d.emptyWAL()
	return nil
}

// emptyWAL moves SQLite's WAL into the file and truncates it. If a long read such as a backup
// prevents that, it tries again later.
func (d *DB) emptyWAL() {
	if d.dialect != sqliteDialect {
		return
	}
	ctx := context.Background()
	writer, err := d.writer.Conn(ctx)
	if err != nil {
		return
	}
	defer writer.Close()
	// Saves queue behind the checkpoint, so it gives up early. The pragma fails only on a broken connection.
	setBusyTimeout := func(limit time.Duration) {
		_, _ = writer.ExecContext(ctx, fmt.Sprint(`PRAGMA busy_timeout = `, limit.Milliseconds()))
	}
	setBusyTimeout(checkpointWait)
	defer setBusyTimeout(busyTimeout)
	var blocked, frames, moved int
	err = writer.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&blocked, &frames, &moved)
	if err == nil && blocked != 0 {
		d.scheduleCheckpoint(time.AfterFunc(checkpointRetry, d.emptyWAL))
	}
}

// scheduleCheckpoint replaces the timer that retries the checkpoint. Nil only cancels it.
func (d *DB) scheduleCheckpoint(next *time.Timer) {
	if earlier := d.nextCheckpoint.Swap(next); earlier != nil {
		earlier.Stop()
	}
}
