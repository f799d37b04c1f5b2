package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlitecodes "modernc.org/sqlite/lib"
)

var sqliteDialect = dialect{
	name:       goose.DialectSQLite3,
	folder:     "sqlite",
	listTables: `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'`,
}

const (
	// mode=rw keeps SQLite from creating the file.
	sqliteSettings = "?mode=rw&_pragma=busy_timeout(2000)&_pragma=foreign_keys(1)"
	// An immediate transaction waits for the lock; a deferred one would fail at its first write.
	sqliteWriterSettings = "&_txlock=immediate&_pragma=synchronous(FULL)&_pragma=secure_delete(1)" +
		"&_pragma=journal_size_limit(8388608)"
	sqliteReaders = 4
)

const needsAccess = "run as a user who may write to it and to its folder, or choose another with --data"

var errDamaged = errors.New("it is damaged or is not a SQLite database: restore a backup, or move it away to start afresh")

func openSQLite(ctx context.Context, options Options) (*DB, error) {
	d, err := openSQLiteWith(ctx, options, sqliteDialect.migrations())
	var cause *sqlite.Error
	if errors.As(err, &cause) {
		switch cause.Code() & 0xff {
		case sqlitecodes.SQLITE_NOTADB, sqlitecodes.SQLITE_CORRUPT:
			err = errDamaged
		case sqlitecodes.SQLITE_CANTOPEN, sqlitecodes.SQLITE_READONLY:
			err = fmt.Errorf("%w: %s", err, needsAccess)
		}
	}
	if errors.Is(err, fs.ErrPermission) {
		err = fmt.Errorf("%w: %s", fs.ErrPermission, needsAccess)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the database %s: %w", options.Path, err)
	}
	return d, nil
}

func openSQLiteWith(ctx context.Context, options Options, files fs.FS) (*DB, error) {
	if err := ensureFile(options); err != nil {
		return nil, err
	}
	d := &DB{dialect: sqliteDialect}
	source := "file:" + (&url.URL{Path: filepath.ToSlash(filepath.Clean(options.Path))}).EscapedPath() + sqliteSettings
	// Open fails only for a driver that is not registered.
	d.writer, _ = sql.Open("sqlite", source+sqliteWriterSettings)
	d.readers, _ = sql.Open("sqlite", source)
	d.writer.SetMaxOpenConns(1)
	d.readers.SetMaxOpenConns(sqliteReaders)
	d.readers.SetMaxIdleConns(sqliteReaders)
	if err := d.startSQLite(ctx, options, files); err != nil {
		_ = d.Close()
		return nil, err
	}
	return d, nil
}

// ensureFile makes the file itself, as SQLite would let everyone read it. It
// never opens an existing one: closing that would drop this process's locks.
func ensureFile(options Options) error {
	_, err := os.Stat(options.Path)
	switch {
	case !errors.Is(err, fs.ErrNotExist):
		return err
	case !options.Create:
		return errors.New("there is no such file: check --data, or run `arcade serve` to start an arcade")
	}
	return os.WriteFile(options.Path, nil, 0o600)
}

func (d *DB) startSQLite(ctx context.Context, options Options, files fs.FS) error {
	if options.Create {
		var verdict string
		if err := d.readers.QueryRowContext(ctx, `PRAGMA quick_check(1)`).Scan(&verdict); err != nil {
			return err
		} else if verdict != "ok" {
			return errDamaged
		}
	}
	err := d.migrate(ctx, upgrade{files: files, create: options.Create, prepare: func(from int64) error {
		if from == 0 {
			return nil
		}
		return d.Backup(ctx, fmt.Sprintf("%s.format%d-%s.bak", options.Path, from, time.Now().UTC().Format("20060102T150405")))
	}})
	if err != nil {
		return err
	}
	// A restored backup is not in WAL mode either.
	_, err = d.writer.ExecContext(ctx, `PRAGMA journal_mode = WAL`)
	return err
}
