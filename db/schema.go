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
	"strconv"
	"strings"
	"time"

	"arcade.example/snake/migrations"
)

// versionTable has a row for each migration that was applied. Its name and columns come from the goose tool,
// and every release looks for them.
const (
	versionTable       = "goose_db_version"
	createVersionTable = `CREATE TABLE IF NOT EXISTS ` + versionTable +
		` (version_id BIGINT PRIMARY KEY, is_applied BOOLEAN NOT NULL)`
)

// dialect is all that differs between the two databases once they are open.
type dialect struct {
	folder string
	// A read sees one snapshot. A write must see what the previous write did.
	reads, writes sql.TxOptions
	// beginWrite is the SQL that starts a write which runs alone.
	beginWrite string
	// beginQuiet starts one that raises no revision, and takes no turn.
	beginQuiet string
	// beginConcurrent starts a concurrent write. It is empty if the database has none.
	beginConcurrent string
	// beginUpgrade, unless empty, takes the lock for changing the schema.
	beginUpgrade string
	listTables   string
	// like matches a pattern in any letter case.
	like string
	// lastID is an expression for the highest ID that a table has given out, and setLastID is a statement that changes it.
	// Both are formats for fmt.Sprintf, which take the table's name and then the ID.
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
	// The first release made the version table before the others, so an arcade may have that table alone.
	isArcade := slices.Contains(tables, versionTable) && (len(tables) == 1 || slices.Contains(tables, "arcade"))
	if !isArcade {
		return 0, fmt.Errorf("it holds another program's tables, such as %q: give the arcade a database of its own",
			tables[0])
	}
	return one(t, single[int64], `SELECT COALESCE(MAX(version_id), 0) FROM `+versionTable)
}

// checkFormat returns the database's format. It fails if there is no arcade, or its format is too new for this program.
func (d dialect) checkFormat(t txn) (int64, error) {
	current, _, err := upgrade{dialect: d, files: d.migrations()}.plan(t)
	return current, err
}

// upgrade brings a database to the latest format in files.
type upgrade struct {
	dialect
	files  fs.FS
	create bool
	// silent lists the servers as they were before the probe. One that has not answered since is taken to have crashed.
	silent registeredNodes
	// prepare, if set, runs before an existing arcade's schema changes.
	prepare func(from int64) error
	// log is needed only for an existing arcade.
	log *slog.Logger
}

type migration struct {
	version int64
	file    string
}

// plan returns the database's format and the migrations that it lacks. It fails for a database that cannot be used.
func (u upgrade) plan(t txn) (current int64, pending []migration, err error) {
	current, err = u.schemaVersion(t)
	if err != nil {
		return 0, nil, err
	}
	files, _ := fs.Glob(u.files, "*.sql") // fails only on a malformed pattern
	var latest int64
	for _, file := range files {
		number, _, _ := strings.Cut(file, "_")
		latest, err = strconv.ParseInt(number, 10, 64)
		if err != nil {
			return 0, nil, err
		}
		if latest > current {
			pending = append(pending, migration{latest, file})
		}
	}
	if current > latest {
		return 0, nil, fmt.Errorf("it has format %d, from a newer version, and this program knows up to %d: %w",
			current, latest, ErrNewerFormat)
	}
	if current == 0 && !u.create {
		return 0, nil, errNoArcade
	}
	return current, pending, nil
}

// apply runs the migrations that the database lacks, all in the one transaction.
func (u upgrade) apply(t txn) error {
	current, pending, err := u.plan(t)
	if err != nil || len(pending) == 0 {
		return err
	}
	if current == 0 {
		err = t.exec(createVersionTable)
	} else {
		err = u.beforeMigrating(t, current)
	}
	if err != nil {
		return err
	}
	for _, step := range pending {
		if err := u.run(t, step); err != nil {
			return fmt.Errorf("upgrading from format %d: %w", current, err)
		}
	}
	return nil
}

func (u upgrade) run(t txn, step migration) error {
	script, err := fs.ReadFile(u.files, step.file)
	if err != nil {
		return err
	}
	if err := t.exec(string(script)); err != nil {
		return err
	}
	return t.exec(`INSERT INTO `+versionTable+` (version_id, is_applied) VALUES ($1, TRUE)`, step.version)
}

// beforeMigrating checks that no server is running, and calls prepare. It first takes the writers' lock, so that no
// server can register between the check and the upgrade.
func (u upgrade) beforeMigrating(t txn, from int64) error {
	if err := t.exec(raiseRevision); err != nil {
		return err
	}
	if err := u.silent.checkNoneAnswered(t); err != nil {
		return err
	}
	u.log.Info("upgrading the database", "format", from)
	if u.prepare == nil {
		return nil
	}
	return u.prepare(from)
}

// migrate brings the schema up to date, and loads the arcade's secret. All changes are one transaction under the
// schema's lock, so programs that start together migrate once.
func (d *DB) migrate(ctx context.Context, u upgrade) error {
	var current int64
	// load returns ErrNotFound if there is something to write first: a migration, or the secret.
	load := func(t txn) (err error) {
		var pending []migration
		current, pending, err = u.plan(t)
		if err != nil {
			return err
		}
		if len(pending) > 0 {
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
		u.silent, err = d.probeServers(ctx)
		if err != nil {
			return err
		}
	}
	from := current
	began := time.Now()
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
	if err != nil {
		return err
	}
	if from > 0 {
		d.log.Info("migrated the database", "from_format", from, "to_format", current,
			"took", time.Since(began).Round(time.Millisecond).String())
	}
	return nil
}
