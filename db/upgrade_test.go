package db

import (
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/pressly/goose/v3"
)

// turkishOptions gives the test a PostgreSQL database in which the lower case of I is not i.
func turkishOptions(tb testing.TB) Options {
	base := os.Getenv(postgresVariable)
	if base == "" {
		tb.Skip("no PostgreSQL: set", postgresVariable)
	}
	admin, name := must(sql.Open("pgx", base)), "test_"+strings.ToLower(rand.Text())
	must(admin.Exec(`CREATE DATABASE ` + name + ` TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'tr-TR'`))
	tb.Cleanup(func() {
		must(admin.Exec(`DROP DATABASE ` + name + ` WITH (FORCE)`))
		ok(tb, admin.Close())
	})
	address := must(url.Parse(base))
	address.Path = "/" + name
	return Options{URL: address.String(), Create: true}
}

// openRaw opens a database as it is, whatever its format.
func openRaw(options Options) (*sql.DB, dialect) {
	if options.URL != "" {
		return must(sql.Open("pgx", options.URL)), postgresDialect
	}
	return sqlitePool(options.Path, "mode=rwc&_pragma=journal_mode(WAL)&_pragma=busy_timeout(2000)"), sqliteDialect
}

// format1 makes a database as the first release did, and runs statements on it.
func format1(t testing.TB, options Options, statements ...string) {
	pool, kind := openRaw(options)
	defer pool.Close()
	must(must(goose.NewProvider(kind.name, pool, kind.migrations())).UpTo(t.Context(), 1))
	for _, statement := range statements {
		must(pool.Exec(statement))
	}
}

func TestNamesMatchAlikeInEveryLocale(t *testing.T) {
	ctx, options := t.Context(), turkishOptions(t)
	format1(t, options, `INSERT INTO players (name, created_at) VALUES ('IRIS', 1), ('iris', 1), ('Iris-2', 1)`)
	d := open(t, options)
	for name, want := range map[string]PlayerID{"iris": 1, "IRIS": 1, "iris-2": 3, "iris-3": 2} {
		if found := must(d.Players(ctx, PlayerFilter{Name: name})); len(found) != 1 || found[0].ID != want {
			t.Errorf("%s finds %+v, want player %d", name, found, want)
		}
	}
	if found := must(d.Players(ctx, PlayerFilter{Search: "RIS"})); len(found) != 3 {
		t.Errorf("searching finds %+v", found)
	}
	if log := must(d.Log(ctx, LogFilter{})); len(log) != 1 || log[0].OldName != "iris" || log[0].NewName != "iris-3" {
		t.Errorf("the log is %+v", log)
	}
	wantError(t, d.Rename(ctx, keyOf("ann"), "Iris"), "taken")
	ok(t, d.Moderate(ctx, Act{At: noon, Action: ActionRename, Player: 1, NewName: "polite"}))
	wantError(t, d.Rename(ctx, keyOf("ann"), "iris"), "taken")
}

func TestSanctionsOfFormat1StayAndNewOnesEnd(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func(testing.TB) Options) {
		ctx, options, until := t.Context(), fresh(t), noon.Add(time.Hour)
		format1(t, options, `INSERT INTO players (name, created_at, restriction) VALUES ('old', 1, 'bot')`,
			`INSERT INTO blocks (cidr, reason, at) VALUES ('192.0.2.0/24', 'old', 1)`)
		d := open(t, options)
		save(t, d, "ann", 3)
		save(t, d, "bob", 2)
		ok(t, d.Moderate(ctx, Act{At: noon, Action: ActionRestrict, Player: 2, Reason: "bot", Until: until},
			Act{At: noon, Action: ActionRestrict, Player: 3, Reason: "bot", Until: until},
			Act{At: noon, Action: ActionBan, Player: 3, Reason: "rude"},
			Act{At: noon, Action: ActionBlock, Subject: "203.0.113.0/24", Reason: "new"},
			Act{At: noon, Action: ActionBlock, Subject: "203.0.113.0/24", Reason: "shorter", Until: until}))
		ok(t, d.LiftEndedBans(ctx, until.Add(-time.Second)))
		if wantBoard(t, d, ""); len(must(d.Blocks(ctx))) != 2 {
			t.Error("a block ended early")
		}
		ok(t, d.LiftEndedBans(ctx, until))
		wantBoard(t, d, "1 ann 3")
		blocks, old := must(d.Blocks(ctx)), must(d.Players(ctx, PlayerFilter{ID: 1}))[0]
		if len(blocks) != 1 || blocks[0].Reason != "old" || old.Restriction != "bot" {
			t.Errorf("left %+v and %+v", blocks, old)
		}
	})
}

func TestEndsAreCopiedToPostgres(t *testing.T) {
	ctx, target, source, until := t.Context(), postgresOptions(t), open(t, sqliteOptions(t)), noon.Add(time.Hour)
	save(t, source, "ann", 3)
	ok(t, source.Moderate(ctx, Act{At: noon, Action: ActionRestrict, Player: 1, Reason: "bot", Until: until},
		Act{At: noon, Action: ActionBlock, Subject: "203.0.113.0/24", Reason: "bot", Until: until}))
	ok(t, source.CopyTo(ctx, target.URL, func(Progress) {}))
	copied := open(t, target)
	ann, block := must(copied.Identify(ctx, keyOf("ann"))), must(copied.Blocks(ctx))[0]
	if !ann.RestrictedUntil.Equal(until) || !block.Until.Equal(until) {
		t.Errorf("copied %+v and %+v", ann, block)
	}
}
