package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Backup writes a consistent copy of a SQLite database while it is in use. The
// file appears whole or not at all, and never replaces another.
func (d *DB) Backup(ctx context.Context, path string) error {
	if d.dialect != sqliteDialect {
		return errors.New("backup is for SQLite: use pg_dump for PostgreSQL")
	}
	err := d.backup(ctx, path)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists: choose another name, or remove it first", path)
	}
	if err != nil {
		return fmt.Errorf("cannot write the backup %s: %w", path, err)
	}
	return nil
}

func (d *DB) backup(ctx context.Context, path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fs.ErrExist
	}
	partial, err := copyToTempFile(ctx, d.readers, path)
	if err != nil {
		return d.explainDamage(err)
	}
	defer os.Remove(partial)
	// A rename replaces silently, so the name is claimed first.
	claim, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(claim.Close(), os.Rename(partial, path))
}

// copyToTempFile copies a SQLite database, with what its WAL holds, to a private hidden file in the folder of path.
func copyToTempFile(ctx context.Context, source *sql.DB, path string) (partial string, err error) {
	// An absolute name is never taken for a file: URI.
	folder, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return "", err
	}
	file, err := os.CreateTemp(folder, ".arcade-backup-*")
	if err != nil {
		return "", err
	}
	_, err = source.ExecContext(ctx, `VACUUM INTO $1`, file.Name())
	err = errors.Join(err, file.Sync(), file.Close())
	if err != nil {
		_ = os.Remove(file.Name())
		return "", err
	}
	return file.Name(), nil
}
