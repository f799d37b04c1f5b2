package db

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"
)

func TestSQLiteIsDurableAndPrivate(t *testing.T) {
	options := sqliteOptions(t)
	d := open(t, options)
	for pragma, want := range map[string]string{
		"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1", "busy_timeout": "2000",
	} {
		var got string
		ok(t, d.writer.QueryRow(`PRAGMA `+pragma).Scan(&got))
		if got != want {
			t.Errorf("%s is %s, want %s", pragma, got, want)
		}
	}
	save(t, d, "ann", 1)
	var kind string
	ok(t, d.readers.QueryRow(`SELECT typeof(at) FROM runs`).Scan(&kind))
	if kind != "integer" {
		t.Errorf("a time is stored as %s", kind)
	}
	for _, suffix := range []string{"", "-wal"} {
		if mode := must(os.Stat(options.Path + suffix)).Mode().Perm(); mode != 0o600 {
			t.Errorf("the file%s has mode %o", suffix, mode)
		}
	}
}

func TestANewerDatabaseIsRefused(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func(testing.TB) Options) {
		options := fresh(t)
		must(open(t, options).writer.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (99, TRUE)`))
		_, err := Open(t.Context(), options)
		wantError(t, err, "format 99, from a newer version")
	})
}

func TestOnlyCreateStartsAnArcade(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func(testing.TB) Options) {
		options := fresh(t)
		options.Create = false
		_, err := Open(t.Context(), options)
		wantError(t, err, "run `arcade serve`")
		if _, err := os.Stat(options.Path); err == nil {
			t.Error("the file was made")
		}
	})
}

// withMigration is SQLite's migrations, and one from the future.
func withMigration(script string) fs.FS {
	files := fstest.MapFS{"00099_next.sql": {Data: []byte(script)}}
	for _, name := range must(fs.Glob(sqliteDialect.migrations(), "*.sql")) {
		files[name] = &fstest.MapFile{Data: must(fs.ReadFile(sqliteDialect.migrations(), name))}
	}
	return files
}

func TestSQLiteIsBackedUpBeforeAMigration(t *testing.T) {
	options := Options{Path: filepath.Join(t.TempDir(), "arcade.db"), Create: true}
	save(t, open(t, options), "ann", 5)
	upgraded := must(openSQLite(t.Context(), options, withMigration("DELETE FROM bests;")))
	defer upgraded.Close()
	wantBoard(t, upgraded, "")
	backups := must(filepath.Glob(options.Path + ".format*.bak"))
	if len(backups) != 1 {
		t.Fatalf("backups: %v", backups)
	}
	wantBoard(t, open(t, Options{Path: backups[0]}), "1 ann 5")
}

func TestBackupIsWholeAndReplacesNothing(t *testing.T) {
	d, folder := open(t, sqliteOptions(t)), t.TempDir()
	save(t, d, "ann", 5)
	path := filepath.Join(folder, "backup.db")
	ok(t, d.Backup(t.Context(), path))
	save(t, d, "bob", 6)
	wantError(t, d.Backup(t.Context(), path), "already exists")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	wantError(t, d.Backup(cancelled, path+"2"), "cannot write")
	if left := must(os.ReadDir(folder)); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
	wantBoard(t, open(t, Options{Path: path}), "1 ann 5")
}

// openTogether opens a database four times at once, and checks that all found the same arcade.
func openTogether(t *testing.T, open func() (*DB, error)) {
	t.Helper()
	nodes, problems := make([]*DB, 4), make([]error, 4)
	var group sync.WaitGroup
	for i := range nodes {
		group.Go(func() { nodes[i], problems[i] = open() })
	}
	group.Wait()
	ok(t, errors.Join(problems...))
	for _, node := range nodes {
		var repeats int
		ok(t, node.readers.QueryRow(`SELECT COUNT(*) - COUNT(DISTINCT version_id) FROM goose_db_version`).Scan(&repeats))
		if repeats != 0 || !bytes.Equal(node.Secret(), nodes[0].Secret()) {
			t.Errorf("%d migrations were repeated, or the secrets differ", repeats)
		}
		ok(t, node.Close())
	}
}

func TestNodesThatStartTogetherMigrateOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func(testing.TB) Options) {
		for range 5 {
			options := fresh(t)
			openTogether(t, func() (*DB, error) { return Open(t.Context(), options) })
		}
	})
}

func TestProgramsThatUpgradeAFileTogetherBackItUpOnce(t *testing.T) {
	source := open(t, sqliteOptions(t))
	for range 5 {
		// A restored backup also has to be put in WAL mode.
		options := Options{Path: filepath.Join(t.TempDir(), "arcade.db")}
		ok(t, source.Backup(t.Context(), options.Path))
		openTogether(t, func() (*DB, error) {
			return openSQLite(t.Context(), options, withMigration("CREATE TABLE next (id);"))
		})
		if backups := must(filepath.Glob(options.Path + ".format*.bak")); len(backups) != 1 {
			t.Errorf("backups: %v", backups)
		}
	}
}

func TestAnUpgradeOutwaitsASlowOne(t *testing.T) {
	t.Parallel()
	options := sqliteOptions(t)
	lock := must(open(t, options).writer.Begin())
	// SQLite's own wait, of 2 s, is on the real clock.
	time.AfterFunc(2500*time.Millisecond, func() { _ = lock.Rollback() })
	upgraded, err := openSQLite(t.Context(), options, withMigration("CREATE TABLE next (id);"))
	ok(t, err)
	ok(t, upgraded.Close())
}

func TestAFailedUpgradeChangesNothing(t *testing.T) {
	options := sqliteOptions(t)
	save(t, open(t, options), "ann", 5)
	_, err := openSQLite(t.Context(), options, withMigration("DELETE FROM bests; DELETE FROM nowhere;"))
	wantError(t, err, "upgrading from format")
	wantBoard(t, open(t, options), "1 ann 5")
}

func TestErrorsHoldNoPassword(t *testing.T) {
	socket := t.TempDir() // no server listens there
	for _, url := range []string{"postgres://u:hunter2@/x?host=" + socket, "postgres://u:hunter2@%zz/x",
		"mysql://u:hunter2@h/x", "postgres:///x?password=hunter2&host=" + socket} {
		if _, err := Open(t.Context(), Options{URL: url}); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %v", url, err)
		}
	}
}

func tablesOf(t *testing.T, d *DB) []string {
	return must(read(t.Context(), d, func(t txn) ([]string, error) {
		return all(t, single[string], d.dialect.listTables)
	}))
}

func TestEveryTableIsCopied(t *testing.T) {
	for _, table := range tablesOf(t, open(t, sqliteOptions(t))) {
		if !slices.Contains(copiedTables, table) && table != "nodes" && table != "claims" && table != "goose_db_version" {
			t.Errorf("copy-db would leave %s behind", table)
		}
	}
}

func TestCopyToPostgres(t *testing.T) {
	ctx, target, source := t.Context(), postgresOptions(t), open(t, sqliteOptions(t))
	runs := make([]NewRun, copyBatchRows+1)
	for i := range runs {
		runs[i] = newRun(fmt.Sprint("p", i%2), i+1, noon)
	}
	must(source.SaveRuns(ctx, runs))
	erased := save(t, source, "gone", 1).Run
	ok(t, source.Forget(ctx, idOf(t, source, "gone"), noon))
	must(source.Moderate(ctx, Act{At: noon, Action: ActionGrant, Player: 1}))

	interrupted, cancel := context.WithCancel(ctx)
	defer cancel()
	wantError(t, source.CopyTo(interrupted, target.URL, func(p Progress) {
		if p.Table == "runs" {
			cancel()
		}
	}), "cannot copy")
	_, err := Open(ctx, Options{URL: target.URL})
	wantError(t, err, "holds no arcade")

	wantError(t, source.CopyTo(ctx, target.URL, func(Progress) { must(source.StartProbe(ctx)) }), "stop its server")

	ok(t, source.CopyTo(ctx, target.URL, func(Progress) {}))
	wantError(t, source.CopyTo(ctx, target.URL, func(Progress) {}), "already holds data")
	copied := open(t, target)
	wantBoard(t, copied, "1 p0 201, 2 p1 200")
	if !bytes.Equal(copied.Secret(), source.Secret()) || !must(copied.Identify(ctx, keyOf("p0"))).Moderator {
		t.Error("the secret or the role was lost")
	}
	if next := save(t, copied, "new", 1).Run; next != erased+1 {
		t.Errorf("the next run is %d, want %d", next, erased+1)
	}
}

func TestAConnectionKeepsOnlySoManyStatements(t *testing.T) {
	d := open(t, sqliteOptions(t))
	for i := range 3 * maxCachedStatements {
		var got int
		ok(t, d.readRow(t.Context(), []any{&got}, fmt.Sprint("SELECT ", i)))
		if got != i {
			t.Fatalf("SELECT %d gave %d", i, got)
		}
	}
	conn := must(d.readers.Conn(t.Context()))
	defer conn.Close()
	ok(t, conn.Raw(func(raw any) error {
		if kept := len(raw.(*cachingConn).cache); kept == 0 || kept > maxCachedStatements {
			t.Errorf("it keeps %d statements, want 1 to %d", kept, maxCachedStatements)
		}
		return nil
	}))
}
