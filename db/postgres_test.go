package db

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestTheServersDefaultIsolationDoesNotMatter(t *testing.T) {
	options := postgresOptions(t)
	options.URL += "&default_transaction_isolation=serializable"
	openTogether(t, func() (*DB, error) { return Open(t.Context(), options) })
	d, problems := open(t, options), make(chan error)
	for range 40 {
		go func() {
			_, err := d.StartProbe(t.Context())
			problems <- err
		}()
	}
	for range 40 {
		if err := <-problems; err != nil {
			t.Error(err)
		}
	}
}

func TestAReadOnlyServerIsUsedOnlyWhenAskedFor(t *testing.T) {
	options := postgresOptions(t)
	save(t, open(t, options), "ann", 1)
	options.URL += "&default_transaction_read_only=on"
	_, err := Open(t.Context(), options)
	wantError(t, err, "target_session_attrs=any")
	options.URL += "&target_session_attrs=any"
	wantBoard(t, open(t, options), "1 ann 1")
}

func TestConnectionsAreReplacedInTime(t *testing.T) {
	options := postgresOptions(t)
	synctest.Test(t, func(t *testing.T) {
		d := open(t, options)
		backend := func() int {
			return must(read(t.Context(), d, func(t txn) (int, error) { return one(t, single[int], `SELECT pg_backend_pid()`) }))
		}
		first, second := backend(), backend()
		time.Sleep(6 * time.Minute)
		if later := backend(); first != second || later == first {
			t.Errorf("the backends were %d, %d and %d", first, second, later)
		}
	})
}

func TestAWriterThatStallsIsCutOffByTheServer(t *testing.T) {
	d := open(t, postgresOptions(t))
	ok(t, d.write(t.Context(), func(tx txn) error {
		limit, err := one(tx, single[string], `SHOW idle_in_transaction_session_timeout`)
		if limit != "10s" {
			t.Errorf("the limit is %q", limit)
		}
		return err
	}))
}

func TestTheTimeoutNamesTheDatabase(t *testing.T) {
	options := postgresOptions(t)
	lock := must(open(t, options).writer.Begin())
	defer lock.Rollback() //nolint:errcheck // it changed nothing
	options.Timeout = 100 * time.Millisecond
	d := open(t, options)
	must(lock.Exec(`LOCK TABLE arcade, nodes`))
	_, pollErr := d.Poll(t.Context(), "")
	_, readErr := d.Nodes(t.Context())
	for _, err := range []error{pollErr, readErr, d.RemoveNode(t.Context(), "none")} {
		wantError(t, err, "the PostgreSQL database")
		wantError(t, err, "did not answer")
	}
}

func TestTheTimeoutSparesMigrationsBackupsAndCopies(t *testing.T) {
	source, target := sqliteOptions(t), postgresOptions(t)
	source.Timeout, target.Timeout = time.Nanosecond, time.Nanosecond
	d := open(t, source)
	_, err := d.Nodes(t.Context())
	wantError(t, err, "did not answer")
	ok(t, d.Backup(t.Context(), source.Path+".copy"))
	open(t, target)
	ok(t, d.CopyTo(t.Context(), target.URL, func(Progress) {}))
}
