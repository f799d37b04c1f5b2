package db

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"slices"
	"time"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/database"

	"arcade.example/snake/migrations"
)

// dialect is all that differs between the two databases once they are open.
type dialect struct {
	name   goose.Dialect
	folder string
	// Reads see one snapshot. A write must see what the one before it did.
	reads, writes sql.TxOptions
	// beginWrite takes a writer's turn, and beginUpgrade the right to change the schema.
	// beginBeside is empty unless writes can run side by side.
	beginWrite, beginBeside, beginUpgrade string
	listTables                            string
	// like matches a pattern in any letter case.
	like string
	// lastID is an expression for the highest ID that a table has given out, and setLastID changes it.
	// Both are formats, for the table's name and the ID.
	lastID, setLastID string
	// isPrimary is false on a standby.
	isPrimary string
}

var errNoArcade = errors.New("it holds no arcade: check --data or --db, or run `arcade serve` to start one")

// ErrNewerFormat means that a newer version has upgraded the database. Its text is the advice that ends the message.
var ErrNewerFormat = errors.New("upgrade the program")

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
	// The first release made goose's table in a transaction before ours.
	if !slices.Contains(tables, goose.DefaultTablename) || len(tables) > 1 && !slices.Contains(tables, "arcade") {
		return 0, fmt.Errorf("it holds another program's tables, such as %q: give the arcade a database of its own",
			tables[0])
	}
	return one(t, single[int64], `SELECT COALESCE(MAX(version_id), 0) FROM `+goose.DefaultTablename)
}

// upgrade brings a database to the latest format in files.
type upgrade struct {
	dialect
	files  fs.FS
	create bool
	// silent is the servers that are taken to have crashed. Any other prevents the upgrade.
	silent rollCall
	// prepare, if set, runs before an existing arcade's schema changes.
	prepare func(from int64) error
	// log is needed only for an existing arcade.
	log *slog.Logger
}

type migration struct {
	version int64
	file    string
}

// plan returns the database's format and what it lacks, or why it is of no use.
func (u upgrade) plan(t txn) (current int64, pending []migration, err error) {
	if current, err = u.schemaVersion(t); err != nil {
		return 0, nil, err
	}
	files, _ := fs.Glob(u.files, "*.sql") // fails only on a malformed pattern
	var latest int64
	for _, file := range files {
		if latest, err = goose.NumericComponent(file); err != nil {
			return 0, nil, err
		} else if latest > current {
			pending = append(pending, migration{latest, file})
		}
	}
	if current > latest {
		err = fmt.Errorf("it has format %d, from a newer version, and this program knows up to %d: %w",
			current, latest, ErrNewerFormat)
	} else if current == 0 && !u.create {
		err = errNoArcade
	}
	return current, pending, err
}

// apply runs the scripts itself. Goose would commit after each, and so let go of the lock.
func (u upgrade) apply(t txn) error {
	current, pending, err := u.plan(t)
	if err != nil || len(pending) == 0 {
		return err
	}
	if current > 0 {
		if err := u.makeWay(t, current); err != nil {
			return err
		}
	}
	versions, err := u.versionTable(t)
	if err != nil {
		return err
	}
	for _, step := range pending {
		script, err := fs.ReadFile(u.files, step.file)
		if err == nil {
			err = t.exec(string(script))
		}
		if err == nil {
			err = versions.Insert(t.ctx, t.tx, database.InsertRequest{Version: step.version})
		}
		if err != nil {
			return fmt.Errorf("upgrading from format %d: %w", current, err)
		}
	}
	return nil
}

// makeWay takes a writer's turn, so that no server registers between the check and the upgrade.
func (u upgrade) makeWay(t txn, from int64) error {
	if err := t.exec(raiseRevision); err != nil {
		return err
	}
	if err := u.silent.checkSilence(t); err != nil {
		return err
	}
	u.log.Info("upgrading the database", "format", from)
	if u.prepare == nil {
		return nil
	}
	return u.prepare(from)
}

// versionTable makes goose's table in a database that is empty.
func (d dialect) versionTable(t txn) (database.Store, error) {
	store, storeErr := database.NewStore(d.name, goose.DefaultTablename)
	tables, err := all(t, single[string], d.listTables)
	if err = errors.Join(storeErr, err); err != nil || len(tables) > 0 {
		return store, err
	}
	if err := store.CreateVersionTable(t.ctx, t.tx); err != nil {
		return nil, err
	}
	return store, store.Insert(t.ctx, t.tx, database.InsertRequest{})
}

// migrate also loads the secret. All changes are one transaction under the
// schema's lock, so programs that start together migrate once.
func (d *DB) migrate(ctx context.Context, u upgrade) error {
	var current int64
	load := func(t txn) (err error) {
		var pending []migration
		if current, pending, err = u.plan(t); err != nil {
			return err
		} else if len(pending) > 0 {
			return ErrNotFound
		}
		d.secret, err = one(t, single[[]byte], `SELECT secret FROM arcade`)
		return err
	}
	err := transact(ctx, d.readers, &u.reads, load)
	if !errors.Is(err, ErrNotFound) {
		return err
	}
	if current > 0 {
		if u.silent, err = d.callOlderServers(ctx); err != nil {
			return err
		}
	}
	from, began := current, time.Now()
	u.log = d.log
	err = transact(ctx, d.writer, &u.writes, func(t txn) error {
		if u.beginUpgrade != "" {
			if err := t.exec(u.beginUpgrade); err != nil {
				return err
			}
		}
		if err := u.apply(t); err != nil {
			return err
		}
		fresh := make([]byte, 32)
		_, _ = rand.Read(fresh) // never fails
		if err := t.exec(`INSERT INTO arcade (id, secret) VALUES (1, $1) ON CONFLICT DO NOTHING`, fresh); err != nil {
			return fmt.Errorf("storing the arcade's secret: %w", err)
		}
		return load(t)
	})
	if err == nil && from > 0 {
		d.log.Info("migrated the database", "from_format", from, "to_format", current,
			"took", time.Since(began).Round(time.Millisecond).String())
	}
	return err
}
