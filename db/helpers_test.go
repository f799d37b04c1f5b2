package db

import (
	"crypto/rand"
	"database/sql"
	"flag"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"arcade.example/snake/engine"
)

const postgresVariable = "ARCADE_TEST_POSTGRES"

// noon is a Wednesday.
var noon = time.Date(2026, 12, 23, 12, 0, 0, 0, time.UTC)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "15"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	if os.Getenv(postgresVariable) == "" {
		fmt.Println("db: skipping the PostgreSQL half of the tests: set", postgresVariable, "to a postgres:// URL")
	}
	os.Exit(m.Run())
}

// must is for calls that a test does not expect to fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ok(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// skipIfShort is for long work that has nothing new for the race detector, which runs with -short.
func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("too long for -short")
	}
}

func sqliteOptions(tb testing.TB) Options {
	return Options{Path: filepath.Join(tb.TempDir(), "odd ?#% name.db"), Create: true}
}

// postgresOptions gives the test a schema of its own.
func postgresOptions(tb testing.TB) Options {
	tb.Helper()
	base := os.Getenv(postgresVariable)
	if base == "" {
		tb.Skip("no PostgreSQL: set", postgresVariable)
	}
	admin := must(sql.Open("pgx", base))
	schema := "test_" + strings.ToLower(rand.Text())
	must(admin.Exec(`CREATE SCHEMA ` + schema))
	tb.Cleanup(func() {
		must(admin.Exec(`DROP SCHEMA ` + schema + ` CASCADE`))
		ok(tb, admin.Close())
	})
	address := must(url.Parse(base))
	query := address.Query()
	query.Set("search_path", schema)
	address.RawQuery = query.Encode()
	return Options{URL: address.String(), Create: true}
}

func open(tb testing.TB, options Options) *DB {
	tb.Helper()
	d, err := Open(tb.Context(), options)
	ok(tb, err)
	tb.Cleanup(func() { ok(tb, d.Close()) })
	return d
}

func onBoth(t *testing.T, test func(t *testing.T, fresh func(testing.TB) Options)) {
	t.Run("sqlite", func(t *testing.T) { test(t, sqliteOptions) })
	t.Run("postgres", func(t *testing.T) { test(t, postgresOptions) })
}

func withBoth(t *testing.T, test func(t *testing.T, d *DB)) {
	onBoth(t, func(t *testing.T, fresh func(testing.TB) Options) { test(t, open(t, fresh(t))) })
}

func keyOf(name string) Identity {
	return Identity{Key: Fingerprint("SHA256:" + name), Names: []string{name, name + "-2"}, Now: noon}
}

func newRun(name string, score int, at time.Time) NewRun {
	return NewRun{Token: RunToken(rand.Text()), Player: keyOf(name), Address: "192.0.2.1", Mode: engine.Classic,
		Score: score, End: engine.EndWall, Day: DayOf(at), At: at,
		Recording: Recording{[]byte(`{"r":1}`), []byte(`{"e":2}`)}}
}

func save(tb testing.TB, d *DB, name string, score int) Saved {
	return must(d.SaveRuns(tb.Context(), []NewRun{newRun(name, score, noon)}))[0]
}

func idOf(tb testing.TB, d *DB, name string) PlayerID {
	return must(d.Identify(tb.Context(), keyOf(name))).ID
}

func describe(entries []Entry) string {
	rows := make([]string, len(entries))
	for i, e := range entries {
		rows[i] = fmt.Sprint(e.Rank, " ", e.Player, " ", e.Score)
	}
	return strings.Join(rows, ", ")
}

func wantBoard(t *testing.T, d *DB, want string) {
	t.Helper()
	if got := describe(must(d.Top(t.Context(), HomeBoard(engine.Classic, 0), 10, 0)).Entries); got != want {
		t.Errorf("the board is %q, want %q", got, want)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

// announced claims what is due.
func announced(tb testing.TB, d *DB, now time.Time) (news Announcements) {
	ok(tb, d.ClaimAnnouncements(tb.Context(), now, func(due Announcements) error {
		news = due
		return nil
	}))
	return news
}
