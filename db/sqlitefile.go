package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	sqlitecodes "modernc.org/sqlite/lib"
)

const (
	useWAL           = `PRAGMA journal_mode = WAL`
	permissionAdvice = "run as a user who may write there, or put it right with chown or chmod"
)

var (
	// errUnusableFile is the advice that ends every error about a file that is beyond use.
	errUnusableFile = errors.New("restore a backup, or move it away to start afresh")
	errDamaged      = fmt.Errorf("it is cut short, damaged or not a SQLite database: %w", errUnusableFile)
)

// sqliteFile is a database's path, with links followed as SQLite follows them.
type sqliteFile string

// sqliteSuffixes name the database file and the companion files that SQLite keeps next to it.
var sqliteSuffixes = []string{"", "-wal", "-shm", "-journal"}

// fileTime formats a time for use in a file's name.
func fileTime(t time.Time) string { return t.UTC().Format("20060102T150405") }

// moveTo moves the file and its companions, and reports whether there was anything to move.
func (f sqliteFile) moveTo(path string) (moved bool, err error) {
	for _, suffix := range sqliteSuffixes {
		err := os.Rename(string(f)+suffix, path+suffix)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return moved, err
		}
		moved = true
	}
	return moved, nil
}

// size returns the size of the file, or of the companion with that suffix. It is 0 for a file that is missing.
func (f sqliteFile) size(suffix string) int64 {
	info, err := os.Stat(string(f) + suffix)
	if err != nil {
		return 0
	}
	return info.Size()
}

// prepareFile finds the faults that SQLite would overlook, make worse or not name. It creates a missing file if the
// options ask for that.
func prepareFile(ctx context.Context, options Options) (sqliteFile, error) {
	_, err := os.Lstat(options.Path)
	missing := errors.Is(err, fs.ErrNotExist)
	if missing && !options.Create {
		return "", errors.New("there is no such file: check --data, or run `arcade serve` to start an arcade")
	}
	path := options.Path
	if !missing {
		path, err = filepath.EvalSymlinks(path)
		if errors.Is(err, fs.ErrNotExist) {
			return "", errors.New("it is a link to nothing: put back what it points to, or move it away to start afresh")
		}
		if err != nil {
			return "", fmt.Errorf("%w: check --data, and %s", err, permissionAdvice)
		}
	}
	f := sqliteFile(path)
	if err := f.checkAccess(); err != nil {
		return f, err
	}
	// SQLite would delete a WAL that has no database. A new database gets its first page before it gets a WAL.
	orphan := f.size("-wal") > 0 && f.size("") == 0
	switch {
	case missing && orphan:
		return f, fmt.Errorf("it is gone, but %s-wal is still there: put the database back, or move that away too", f)
	case missing:
		return f, f.create(ctx)
	case orphan || f.size("") == 0 && !options.Create:
		return f, fmt.Errorf("it is empty: %w", errUnusableFile)
	case f.size("") == 1: // SQLite takes a file of one byte for an empty one, and would overwrite it
		return f, errDamaged
	}
	return f, nil
}

// checkAccess fails unless the folder and the files are writable. SQLite would open a read-only file silently, and
// leave read-only companions behind.
func (f sqliteFile) checkAccess() error {
	if err := checkWritable(filepath.Dir(string(f))); err != nil {
		return err
	}
	for _, suffix := range sqliteSuffixes {
		path := string(f) + suffix
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			return fmt.Errorf("%s is a folder or a device, not a file: move it away, or check --data", path)
		}
		if err := checkWritable(path); err != nil {
			return err
		}
	}
	return nil
}

func checkWritable(path string) error {
	if err := access(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write to %s: %w: %s", path, err, permissionAdvice)
	}
	return nil
}

// create makes a private, whole database or nothing, so this program never leaves an empty file. It does not replace a
// database that another program has just made.
func (f sqliteFile) create(ctx context.Context) error {
	partial, err := os.CreateTemp(filepath.Dir(string(f)), ".arcade-new-*")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	if err := partial.Close(); err != nil {
		return err
	}
	pool := sqlitePool(partial.Name(), forWriting, 1)
	_, err = pool.ExecContext(ctx, useWAL)
	err = errors.Join(err, pool.Close())
	if err != nil {
		return err
	}
	if err := os.Link(partial.Name(), string(f)); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// openToInspect returns a pool that leaves the files as they were.
func (f sqliteFile) openToInspect() *sql.DB {
	// On closing, a read-write connection moves the WAL into the file, and a read-only one leaves an empty WAL behind.
	if f.size("-wal") > 0 {
		return sqlitePool(string(f), readOnly, 1)
	}
	return sqlitePool(string(f), readWrite, 1)
}

// examine refuses a file that is truncated, is not an arcade, or is from a newer version. It changes nothing.
func (f sqliteFile) examine(ctx context.Context, u upgrade) error {
	pool := f.openToInspect()
	defer pool.Close()
	return transact(ctx, pool, &u.reads, func(t txn) error {
		if err := f.checkSize(t); err != nil {
			return err
		}
		_, _, err := u.plan(t)
		return err
	})
}

// checkSize refuses a file that ends inside its last page, which SQLite would fill with zeros.
// A file with a WAL may rightly be short, as its newest pages can be there.
func (f sqliteFile) checkSize(t txn) error {
	want, err := one(t, single[int64], `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`)
	if sqliteCode(err) == sqlitecodes.SQLITE_ERROR { // the query is sound, so the fault is in the file's header
		return errDamaged
	}
	if err != nil {
		return err
	}
	if f.size("-wal") == 0 && f.size("") < want {
		return errDamaged
	}
	return nil
}

// CheckFile reads every page of a SQLite database, and fails if any is damaged. On PostgreSQL it does nothing.
func (d *DB) CheckFile(ctx context.Context) error {
	if d.dialect != sqliteDialect {
		return nil
	}
	return d.explainDamage(d.asSearcher(ctx, func() error {
		return transact(ctx, d.readers, &d.dialect.reads, txn.checkPages)
	}))
}

func (t txn) checkPages() error {
	verdict, err := one(t, single[string], `PRAGMA quick_check(1)`)
	if err != nil {
		return err
	}
	if verdict != "ok" {
		return errDamaged
	}
	return nil
}
