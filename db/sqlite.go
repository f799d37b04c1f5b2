package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path/filepath"
	"time"

	"modernc.org/sqlite"
	sqlitecodes "modernc.org/sqlite/lib"
)

// The writer's transactions begin by locking the whole file.
var sqliteDialect = dialect{
	folder:     "sqlite",
	reads:      sql.TxOptions{ReadOnly: true},
	beginWrite: raiseRevision,
	like:       "LIKE",
	listTables: `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'`,
	lastID:     `COALESCE((SELECT seq FROM sqlite_sequence WHERE name = '%s'), 0)`,
	// A table that has never had a row has none here.
	setLastID: `DELETE FROM sqlite_sequence WHERE name = '%[1]s'; INSERT INTO sqlite_sequence VALUES ('%[1]s', %[2]d)`,
	isPrimary: `TRUE`,
}

// Neither mode lets SQLite create the file.
var (
	sqliteSettings = fmt.Sprintf("&_pragma=busy_timeout(%d)&_pragma=foreign_keys(1)", busyTimeout.Milliseconds())
	readOnly       = "mode=ro" + sqliteSettings
	readWrite      = "mode=rw" + sqliteSettings
	// An immediate transaction waits for the lock; a deferred one would fail at its first write.
	forWriting = readWrite + "&_txlock=immediate&_pragma=synchronous(FULL)&_pragma=secure_delete(1)" +
		"&_pragma=journal_size_limit(8388608)"
)

const (
	sqliteReaders = 4
	busyTimeout   = 2 * time.Second
	// openPatience covers another program's backup and migration of a large file.
	openPatience = time.Minute
	openRetry    = 20 * time.Millisecond
)

func sqliteSource(path, settings string) string {
	return "file:" + (&url.URL{Path: filepath.ToSlash(filepath.Clean(path))}).EscapedPath() + "?" + settings
}

// sqlitePool has one connection.
func sqlitePool(path, settings string) *sql.DB {
	pool, _ := sql.Open("sqlite", sqliteSource(path, settings)) // fails only for a driver that is not registered
	return newPool(pool, 1)
}

// sqliteCode returns an error's primary result code, or 0 if it is not SQLite's.
func sqliteCode(err error) int {
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		return cause.Code() & 0xff
	}
	return 0
}

func isDamage(err error) bool {
	code := sqliteCode(err)
	return code == sqlitecodes.SQLITE_CORRUPT || code == sqlitecodes.SQLITE_NOTADB || errors.Is(err, errDamaged)
}

// isDiskFull includes having no room for the WAL's index, without which SQLite cannot even read.
func isDiskFull(err error) bool {
	cause, ok := errors.AsType[*sqlite.Error](err)
	return ok && (cause.Code() == sqlitecodes.SQLITE_FULL || cause.Code() == sqlitecodes.SQLITE_IOERR_SHMSIZE)
}

func openSQLite(ctx context.Context, options Options) (*DB, error) {
	return openSQLiteWith(ctx, options, sqliteDialect.migrations())
}

func openSQLiteWith(ctx context.Context, options Options, files fs.FS) (*DB, error) {
	d, err := trySQLite(ctx, options, files)
	for limit := time.Now().Add(openPatience); sqliteCode(err) == sqlitecodes.SQLITE_BUSY && time.Now().Before(limit); {
		time.Sleep(openRetry)
		d, err = trySQLite(ctx, options, files)
	}
	switch {
	case err == nil:
		return d, nil
	case isDamage(err):
		err = errDamaged
	case isDiskFull(err):
		err = errors.New("its disk is full: free some space there")
	case sqliteCode(err) == sqlitecodes.SQLITE_BUSY:
		err = errors.New("another program has kept it locked for a minute: let that finish, or stop it")
	}
	return nil, fmt.Errorf("cannot open the database %s: %w", options.Path, err)
}

func trySQLite(ctx context.Context, options Options, files fs.FS) (*DB, error) {
	u := upgrade{dialect: sqliteDialect, files: files, create: options.Create}
	file, err := readyFile(ctx, options)
	if err == nil {
		err = file.examine(ctx, u)
	}
	if err != nil {
		return nil, err
	}
	d := &DB{dialect: sqliteDialect, name: "the database " + options.Path, timeout: options.Timeout,
		writer: keepingPool(options.Path, forWriting, 1), readers: keepingPool(options.Path, readWrite, sqliteReaders),
		searching: make(chan struct{}, searchers), ledger: newLedgerShelf(), log: options.logger()}
	u.prepare = func(from int64) error {
		path := fmt.Sprintf("%s.format%d-%s.bak", options.Path, from, fileTime(time.Now()))
		if err := d.Backup(ctx, path); err != nil {
			return err
		}
		d.log.Info("copied the database before the upgrade", "copy", path)
		return nil
	}
	// A restored backup is not in WAL mode.
	if _, err = d.writer.ExecContext(ctx, useWAL); err == nil {
		err = d.migrate(ctx, u)
	}
	if err != nil {
		_ = d.Close()
		return nil, err
	}
	return d, nil
}
