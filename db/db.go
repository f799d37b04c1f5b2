// Package db stores an arcade in SQLite or PostgreSQL, with one body of SQL for both.
// Each change is one whole transaction, except upkeep, which goes in batches. It checks no permissions.
package db

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"
)

// ErrNotFound means that no row has the ID, name, key or code asked for.
var ErrNotFound = errors.New("not found")

// Options says which database to open.
type Options struct {
	// Path is a SQLite file. It is ignored when URL is set.
	Path string
	// URL is a postgres:// URL.
	URL string
	// Create starts a new arcade where there is none.
	Create bool
	// Timeout limits each transaction, but not Open, [DB.Backup], [DB.CheckFile] or [DB.CopyTo].
	// 0 means no limit.
	Timeout time.Duration
	// Log hears of upgrades, and of trouble with the journal. It may be nil.
	Log *slog.Logger
}

func (o Options) logger() *slog.Logger { return cmp.Or(o.Log, slog.New(slog.DiscardHandler)) }

// DB is an open arcade database, safe for concurrent use.
type DB struct {
	writer, readers *sql.DB
	dialect         dialect
	// name is for messages, and holds no password.
	name    string
	timeout time.Duration
	secret  []byte
	log     *slog.Logger
	// journal is nil unless it has been opened.
	journal *Journal
	// searching holds a token for each reader that is on long work.
	searching chan struct{}
	// ledger holds the ratings and tallies, while nobody is using them.
	ledger chan *keptLedger
	// nextCheckpoint is set while a reader keeps erased data in the WAL.
	nextCheckpoint atomic.Pointer[time.Timer]
	// departures counts the times that a PostgreSQL server was left.
	departures atomic.Int64
}

func newPool(pool *sql.DB, size int) *sql.DB {
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	return pool
}

// Open opens the database and brings its schema up to date. It refuses one from a newer version, and one that an
// older version is serving. It backs up a SQLite file before changing its schema.
func Open(ctx context.Context, options Options) (*DB, error) {
	if options.URL != "" {
		return openPostgres(ctx, options)
	}
	return openSQLite(ctx, options)
}

// Close closes the database and its journal.
func (d *DB) Close() error {
	d.scheduleCheckpoint(nil)
	if d.journal != nil {
		d.journal.close()
	}
	return errors.Join(d.readers.Close(), d.writer.Close())
}

// Secret returns random bytes that were made with the arcade and never change.
func (d *DB) Secret() []byte { return d.secret }
