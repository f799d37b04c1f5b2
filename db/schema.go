package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/pressly/goose/v3"

	"arcade.example/snake/migrations"
)

// dialect is all that differs between the two databases once they are open.
type dialect struct {
	name       goose.Dialect
	folder     string
	snapshot   sql.IsolationLevel
	listTables string
}

var errNoArcade = errors.New("it holds no arcade: check --data or --db, or run `arcade serve` to start one")

func (d dialect) migrations() fs.FS {
	files, _ := fs.Sub(migrations.Files, d.folder) // fails only on a malformed name
	return files
}

// schemaVersion returns 0 for an empty database. It writes nothing, so a
// database that is refused is left as it was.
func (d dialect) schemaVersion(t txn) (int64, error) {
	tables, err := all(t, single[string], d.listTables)
	if err != nil || len(tables) == 0 {
		return 0, err
	}
	// Goose makes its own table first, and ours after it.
	if !slices.Contains(tables, goose.DefaultTablename) || len(tables) > 1 && !slices.Contains(tables, "arcade") {
		return 0, fmt.Errorf("it holds another program's tables, such as %q: give the arcade a database of its own", tables[0])
	}
	return one(t, single[int64], `SELECT COALESCE(MAX(version_id), 0) FROM `+goose.DefaultTablename)
}

type upgrade struct {
	files  fs.FS
	create bool
	// prepare, if set, runs before the schema changes.
	prepare func(from int64) error
}

func (d *DB) migrate(ctx context.Context, u upgrade) error {
	provider, err := goose.NewProvider(d.dialect.name, d.writer, u.files)
	if err != nil {
		return err
	}
	sources := provider.ListSources()
	latest := sources[len(sources)-1].Version
	current, err := read(ctx, d, d.dialect.schemaVersion)
	switch {
	case err != nil:
		return err
	case current > latest:
		return fmt.Errorf("it has format %d, from a newer version, and this program knows up to %d: upgrade the program", current, latest)
	case current == 0 && !u.create:
		return errNoArcade
	case current == latest:
		return d.loadSecret(ctx)
	}
	if u.prepare != nil {
		if err := u.prepare(current); err != nil {
			return err
		}
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("upgrading from format %d: %w", current, err)
	}
	return d.loadSecret(ctx)
}
