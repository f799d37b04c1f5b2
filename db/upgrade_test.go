package db

import (
	"crypto/rand"
	"database/sql"
	"fmt"
	"math"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

	"arcade.example/snake/engine"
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
	inFormat(t, 1, options, statements...)
}

func inFormat(t testing.TB, format int64, options Options, statements ...string) {
	pool, kind := openRaw(options)
	defer pool.Close()
	must(must(goose.NewProvider(kind.name, pool, kind.migrations())).UpTo(t.Context(), format))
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
	must(d.Moderate(ctx, Act{At: noon, Action: ActionRename, Player: 1, NewName: "polite"}))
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
		must(d.Moderate(ctx, Act{At: noon, Action: ActionRestrict, Player: 2, Reason: "bot", Until: until},
			Act{At: noon, Action: ActionRestrict, Player: 3, Reason: "bot", Until: until},
			Act{At: noon, Action: ActionBan, Player: 3, Reason: "rude"},
			Act{At: noon, Action: ActionBlock, Subject: "203.0.113.0/24", Reason: "new"},
			Act{At: noon, Action: ActionBlock, Subject: "203.0.113.0/24", Reason: "shorter", Until: until}))
		ok(t, d.LiftEndedSanctions(ctx, until.Add(-time.Second)))
		wantBoard(t, d, "")
		if len(must(d.Blocks(ctx))) != 2 {
			t.Error("a block ended early")
		}
		ok(t, d.LiftEndedSanctions(ctx, until))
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
	must(source.Moderate(ctx, Act{At: noon, Action: ActionRestrict, Player: 1, Reason: "bot", Until: until},
		Act{At: noon, Action: ActionBlock, Subject: "203.0.113.0/24", Reason: "bot", Until: until}))
	ok(t, source.CopyTo(ctx, target.URL, func(Progress) {}))
	copied := open(t, target)
	ann, block := must(copied.Identify(ctx, keyOf("ann"))), must(copied.Blocks(ctx))[0]
	if !ann.RestrictedUntil.Equal(until) || !block.Until.Equal(until) {
		t.Errorf("copied %+v and %+v", ann, block)
	}
}

func TestTalliesFromBeforeMatchesWereKeptStay(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func(testing.TB) Options) {
		ctx, options := t.Context(), fresh(t)
		// Ann had won 4 of 10. She then beat bob, bob left a match at once, she lost to someone who was forgotten
		// afterwards, and she beat a guest.
		inFormat(t, 8, options,
			`INSERT INTO players (name, created_at, matches, wins) VALUES ('ann', 1, 12, 5), ('bob', 1, 2, 0)`,
			`INSERT INTO matches (token, at, public, record) VALUES
			('a', 1, TRUE, ''), ('b', 2, TRUE, ''), ('c', 3, TRUE, ''), ('d', 4, TRUE, '')`,
			`INSERT INTO seats (match_id, seat, player_id, stand_in, place, wins, kills, narrowing) VALUES
			(1, 0, 1, 'unlisted', 1, 2, 0, 1), (1, 1, 2, 'unlisted', 2, 0, 0, 1),
			(2, 0, 1, 'unlisted', 1, 0, 0, 0), (2, 1, 2, 'unlisted', 2, 0, 0, 1),
			(3, 0, 1, 'unlisted', 2, 1, 0, 1), (3, 1, 0, 'unlisted', 1, 2, 0, 1),
			(4, 0, 1, 'unlisted', 1, 2, 0, 0), (4, 1, 0, 'guest', 2, 0, 0, 0)`)
		d := open(t, options)
		wantTally := func(id PlayerID, matches, wins, rated int) {
			t.Helper()
			if got := must(d.Tally(ctx, id)); got.Matches != matches || got.Wins != wins || got.Rating.Matches != rated {
				t.Errorf("player %d has %+v", id, got)
			}
		}
		wantTally(1, 12, 5, 2)
		wantTally(2, 2, 0, 2)
		for _, id := range []MatchID{1, 2, 3} {
			must(d.Moderate(ctx, Act{At: noon, Action: ActionVoid, Subject: id.Subject(), Reason: "x"}))
		}
		wantTally(1, 10, 4, 0)
		wantTally(2, 0, 0, 0)
	})
}

func TestPlayersWhoWereForgottenBeforeAnUpgradeAreNotTakenForOne(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func(testing.TB) Options) {
		options := fresh(t)
		inFormat(t, 8, options,
			`INSERT INTO players (name, created_at, matches, wins) VALUES ('ann', 1, 2, 2)`,
			`INSERT INTO matches (token, at, public, record) VALUES ('a', 1, TRUE, ''), ('b', 2, TRUE, '')`,
			`INSERT INTO seats (match_id, seat, player_id, stand_in, place, wins, kills, narrowing) VALUES
			(1, 0, 1, 'unlisted', 1, 2, 0, 1), (1, 1, 0, 'unlisted', 2, 0, 0, 1),
			(2, 0, 0, 'unlisted', 2, 0, 0, 1), (2, 1, 1, 'unlisted', 1, 2, 0, 1)`)
		if got := must(open(t, options).Tally(t.Context(), 1)); got.Rating.Rating != 1000+16+15 {
			t.Errorf("after two wins over newcomers, ann has %+v", got)
		}
	})
}

func TestAnUpgradeAnnouncesNoResultFromLongAgo(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func(testing.TB) Options) {
		options := fresh(t)
		inFormat(t, 8, options, `INSERT INTO contests (name, mode, starts, ends) VALUES ('cup', 'wrap', 1, 2)`)
		if due := announced(t, open(t, options), time.UnixMilli(3)); len(due.Results) > 0 {
			t.Errorf("it announces %+v", due.Results)
		}
	})
}

func TestAnUpgradeMendsParkedRunsAndAnnouncesNothingAgain(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func(testing.TB) Options) {
		ctx, options, today := t.Context(), fresh(t), DayOf(noon)
		numbers := strings.NewReplacer("{day}", fmt.Sprint(today), "{noon}", fmt.Sprint(millis(noon)),
			"{end}", fmt.Sprint(int64(math.MaxInt64)))
		// Ann's run was parked yesterday and again today, and she and bob shared a contest.
		statements := []string{
			`INSERT INTO players (name, created_at) VALUES ('ann', 1), ('bob', 1)`,
			`INSERT INTO contests (name, mode, starts, ends, cancelled, announced) VALUES
			('cup', 'classic', 1, {noon}, FALSE, TRUE), ('never', 'classic', {noon}, 1, TRUE, FALSE)`,
			`INSERT INTO runs (token, player_id, mode, score, ending, day, at, review, flags, record, evidence, contest_id)
			VALUES ('a', 1, 'classic', 5, 'quit', {day} - 1, 1, 'none', '[]', '', '', 1),
			('b', 2, 'classic', 5, 'quit', {day} - 1, 2, 'none', '[]', '', '', 1),
			('c', 1, 'classic', 5, 'quit', {day}, 3, 'none', '[]', '', '', 0)`,
			`INSERT INTO run_parts (run_id, first_id, continues, cut) VALUES (1, 1, 0, 'kept'), (3, 1, 1, 'kept')`,
			`INSERT INTO boards (mode, starts, ends, ordering, version) VALUES ('classic', 0, {end}, 'score', 1),
			('classic contest 1', 0, {end}, 'score', 1),
			('classic', CAST({day} AS BIGINT) * 86400000, CAST({day} + 1 AS BIGINT) * 86400000, 'score', 1)`,
			`INSERT INTO bests VALUES (1, 1, 5, 1, 1), (2, 1, 5, 2, 2), (1, 2, 5, 1, 1), (2, 2, 5, 2, 2), (1, 3, 5, 3, 3)`,
			`INSERT INTO score_counts VALUES (1, 5, 2), (2, 5, 2), (3, 5, 1)`,
		}
		for i := range statements {
			statements[i] = numbers.Replace(statements[i])
		}
		inFormat(t, 8, options, statements...)
		d := open(t, options)
		ok(t, d.FinishRelisting(ctx))
		if top := must(d.Top(ctx, Board{engine.Classic, PeriodDay, today}, 10, 0)); top.Players != 0 {
			t.Errorf("today's board is %+v", top)
		}
		news, contests := announced(t, d, noon), must(d.Contests(ctx, ContestFilter{}))
		allTime := func(first FirstPlace) bool { return first.Board.Period == PeriodAll }
		if len(news.Results) != 0 || slices.ContainsFunc(news.FirstPlaces, allTime) || len(contests) != 1 {
			t.Errorf("the news is %+v, and the contests are %+v", news, contests)
		}
	})
}
