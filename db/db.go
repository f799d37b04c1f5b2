// Package db stores an arcade in SQLite or PostgreSQL, with one body of SQL
// for both. Each method is one whole transaction. It checks no permissions.
package db

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
)

// ErrNotFound means that no row has the ID, name, key or code asked for.
var ErrNotFound = errors.New("not found")

// Options says which database to open.
type Options struct {
	// Path is a SQLite file. It is ignored when URL is set.
	Path string
	// URL is a postgres:// URL.
	URL string
	// Create starts a new arcade where there is none, and checks an existing
	// SQLite file for damage.
	Create bool
}

// DB is an open arcade database, safe for concurrent use.
type DB struct {
	writer, readers *sql.DB
	dialect         dialect
	secret          []byte
}

// Open opens the database and brings its schema up to date. It refuses one
// from a newer version, and backs up a SQLite file before changing its schema.
func Open(ctx context.Context, options Options) (*DB, error) {
	if options.URL != "" {
		return openPostgres(ctx, options)
	}
	return openSQLite(ctx, options)
}

// Close closes the database.
func (d *DB) Close() error { return errors.Join(d.readers.Close(), d.writer.Close()) }

// Secret returns random bytes that were made with the arcade and never change.
func (d *DB) Secret() []byte { return d.secret }

func (d *DB) loadSecret(ctx context.Context) error {
	load := func() error { return d.readers.QueryRowContext(ctx, `SELECT secret FROM arcade`).Scan(&d.secret) }
	if err := load(); !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	fresh := make([]byte, 32)
	_, _ = rand.Read(fresh) // never fails
	_, err := d.writer.ExecContext(ctx, `INSERT INTO arcade (id, secret) VALUES (1, $1) ON CONFLICT DO NOTHING`, fresh)
	if err != nil {
		return fmt.Errorf("storing the arcade's secret: %w", err)
	}
	return load()
}
