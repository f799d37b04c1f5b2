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

// sqliteDialect needs no locking statements, as the writer's transactions begin by locking the whole file.
var sqliteDialect = dialect{
	folder:     "sqlite",
	reads:      sql.TxOptions{ReadOnly: true},
	beginWrite: raiseRevision,
	beginQuiet: `SELECT 1`,
	like:       "LIKE",
	listTables: `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'`,
	lastID:     `COALESCE((SELECT seq FROM sqlite_sequence WHERE name = '%s'), 0)`,
	// sqlite_sequence has no row for a table that has never had one, so an UPDATE would not do.
	setLastID: `DELETE FROM sqlite_sequence WHERE name = '%[1]s'; INSERT INTO sqlite_sequence VALUES ('%[1]s', %[2]d)`,
	isPrimary: `TRUE`,
}

// These are connection settings. Neither mode=ro nor mode=rw lets SQLite create the file.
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
	// openTimeout covers another program's backup and migration of a large file.
	openTimeout = time.Minute
	openRetry   = 20 * time.Millisecond
)

// sqlitePool returns a pool of connections that cache their statements.
func sqlitePool(path, settings string, size int) *sql.DB {
	location := url.URL{Path: filepath.ToSlash(filepath.Clean(path))}
	connector, _ := sqlite.NewConnector("file:" + location.EscapedPath() + "?" + settings) // the settings are well formed
	return newPool(sql.OpenDB(cachingConnector{connector}), size)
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

// openSQLite opens the file, and applies the migrations in files. It waits while another program has the file locked.
func openSQLite(ctx context.Context, options Options, files fs.FS) (*DB, error) {
	d, err := trySQLite(ctx, options, files)
	deadline := time.Now().Add(openTimeout)
	for sqliteCode(err) == sqlitecodes.SQLITE_BUSY && time.Now().Before(deadline) {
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
	file, err := prepareFile(ctx, options)
	if err != nil {
		return nil, err
	}
	if err := file.examine(ctx, u); err != nil {
		return nil, err
	}
	d := newDB(sqliteDialect, "the database "+options.Path, options)
	d.writer = sqlitePool(options.Path, forWriting, 1)
	d.readers = sqlitePool(options.Path, readWrite, sqliteReaders)
	u.prepare = func(from int64) error {
		path := fmt.Sprintf("%s.format%d-%s.bak", options.Path, from, fileTime(time.Now()))
		if err := d.Backup(ctx, path); err != nil {
			return err
		}
		d.log.Info("copied the database before the upgrade", "copy", path)
		return nil
	}
	// A restored backup is not in WAL mode.
	if _, err := d.writer.ExecContext(ctx, useWAL); err != nil {
		_ = d.Close()
		return nil, err
	}
	if err := d.migrate(ctx, u); err != nil {
		_ = d.Close()
		return nil, err
	}
	return d, nil
}
