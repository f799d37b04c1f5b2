package db

import (
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"testing"
	"time"

	"arcade.example/snake/engine"
)

// runFilters returns every combination that `admin runs` and `admin queue` can ask for, with and without matches.
func runFilters(runs, limit int) []RunFilter {
	kinds := []RunFilter{{}, {Queued: true}}
	for _, status := range Statuses() {
		kinds = append(kinds, RunFilter{Status: status})
	}
	var filters []RunFilter
	for _, f := range kinds {
		for _, f.Player = range []PlayerID{0, regular, bot, 50} {
			for _, f.Mode = range []engine.Mode{"", engine.Classic, "wrap"} {
				for _, f.MinScore = range []int{0, 1, 250, 301, 1000} {
					for _, f.Before = range []RunID{0, RunID(runs / 3)} {
						f.Limit = limit
						filters = append(filters, f)
					}
				}
			}
		}
	}
	return filters
}

func timed(work func()) time.Duration {
	began := time.Now()
	work()
	return time.Since(began)
}

// BenchmarkAMillionRuns upgrades a [crowd] from format 1, and times what is asked of it.
func BenchmarkAMillionRuns(b *testing.B) {
	const runs = 1_000_000
	benchmarkBoth(b, func(b *testing.B, fresh func(testing.TB) Options) {
		options := fresh(b)
		format1(b, options, crowd(runs)...)
		var d *DB
		upgrade := timed(func() { d = open(b, options) })
		b.Run("upgrade", func(b *testing.B) { b.ReportMetric(float64(upgrade), "ns/op") })
		if d.dialect == postgresDialect {
			must(d.writer.Exec(`VACUUM ANALYZE`)) // as autovacuum would have
		}
		benchmarkUpkeep(b, d, options)
		benchmarkListings(b, d)
		benchmarkGroups(b, d)
		for _, limit := range []int{50, 1000} {
			benchmarkSlowest(b, fmt.Sprint("slowest run filter for ", limit, " rows"), d, runFilters(runs, limit))
		}
		b.Run("save", func(b *testing.B) { benchmarkSaving(b, d, 32) })
		check := sync.OnceValue(func() time.Duration { return timed(func() { ok(b, d.CheckFile(b.Context())) }) })
		if d.dialect == sqliteDialect {
			b.Run("check the file", func(b *testing.B) { b.ReportMetric(float64(check()), "ns/op") })
		}
	})
}

func loop(b *testing.B, name string, work func()) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			work()
		}
	})
}

func benchmarkUpkeep(b *testing.B, d *DB, options Options) {
	ctx, now := b.Context(), noon
	loop(b, "open", func() { ok(b, must(Open(ctx, options)).Close()) })
	loop(b, "poll", func() {
		must(d.Poll(ctx, ""))
		must(d.Log(ctx, LogFilter{After: 1 << 40}))
		ok(b, d.LiftEndedSanctions(ctx, noon))
		ok(b, d.FinishReranking(ctx))
		must(d.SavesOverdue(ctx, noon))
	})
	loop(b, "announcements", func() { announced(b, d, noon) })
	loop(b, "expire", func() {
		now = now.Add(time.Hour)
		ok(b, d.Expire(ctx, now))
	})
	loop(b, "rerank a regular", func() { ok(b, d.write(ctx, func(t txn) error { return t.rerank(regular) })) })
}

func benchmarkListings(b *testing.B, d *DB) {
	ctx, today := b.Context(), DayOf(noon)
	for _, period := range Periods() {
		loop(b, "top "+string(period), func() { must(d.Top(ctx, Board{engine.Classic, period.Around(today)}, 100, 50)) })
	}
	loop(b, "top 1000", func() { must(d.Top(ctx, HomeBoard(engine.Classic, today), 1000, 50)) })
	classic := Board{Mode: engine.Classic}
	lastPage := Window{Rows: 100, Offset: must(d.Top(ctx, classic, 0, 0)).Players - 100}
	last := must(d.Standings(ctx, classic, lastPage, 0)).Entries[99].Player
	loop(b, "last page", func() { must(d.Standings(ctx, classic, lastPage, 50)) })
	loop(b, "around the last", func() { must(d.Standings(ctx, classic, Window{Rows: 100, Around: last}, 50)) })
	loop(b, "latest records", func() { must(d.Runs(ctx, RunFilter{TookFirst: true, Status: StatusRanked, Limit: 3})) })
	loop(b, "profile of a regular", func() {
		for _, mode := range engine.Modes() {
			must(d.Top(ctx, Board{Mode: mode}, 0, regular))
			must(d.CountRuns(ctx, RunFilter{Player: regular, Mode: mode, Whole: true}))
		}
		must(d.Streak(ctx, regular, "daily", noon))
		must(d.Runs(ctx, RunFilter{Player: regular, Whole: true, Limit: 30}))
	})
	loop(b, "file on the bot", func() {
		must(d.CountRuns(ctx, RunFilter{Player: bot, Whole: true}))
		must(d.CountRuns(ctx, RunFilter{Player: bot, Status: StatusHidden, Whole: true}))
		must(d.Players(ctx, PlayerFilter{Address: netip.MustParsePrefix("192.0.2.7/32"), Limit: 1000}))
		must(d.Runs(ctx, RunFilter{Player: bot, Whole: true, Limit: 10}))
		must(d.Log(ctx, LogFilter{Player: bot, Limit: 10}))
	})
	loop(b, "reports", func() { must(d.Reports(ctx, ReportFilter{Reporter: regular})) })
	loop(b, "players", func() { must(d.Players(ctx, PlayerFilter{Limit: 1000})) })
	loop(b, "players with no match", func() { must(d.Players(ctx, PlayerFilter{Search: "viper-x", Limit: 1000})) })
	loop(b, "players of a range that holds all", func() {
		must(d.Players(ctx, PlayerFilter{Address: netip.MustParsePrefix("192.0.2.0/24"), Limit: 1000}))
	})
	loop(b, "run to resume", func() { must(d.Runs(ctx, RunFilter{Player: regular, KeptSince: today - 1, Limit: 50})) })
	loop(b, "queue", func() {
		must(d.Newcomers(ctx))
		must(d.Runs(ctx, RunFilter{Queued: true, Ungrouped: true, Limit: 50}))
	})
	loop(b, "log by the operator", func() { must(d.Log(ctx, LogFilter{ByOperator: true, Folded: true, Limit: 1000})) })
	loop(b, "stats", func() { must(d.Stats(ctx, today-13, today)) })
	loop(b, "stats of 90 days", func() { must(d.Stats(ctx, today-89, today)) })
	loop(b, "log", func() { must(d.Log(ctx, LogFilter{Folded: true, Limit: 1000})) })
	loop(b, "log of the bot", func() { must(d.Log(ctx, LogFilter{Player: bot, Limit: 1000})) })
	loop(b, "log of another", func() { must(d.Log(ctx, LogFilter{Player: regular, Limit: 1000})) })
	loop(b, "log with no match", func() { must(d.Log(ctx, LogFilter{Action: ActionKick, Limit: 1000})) })
}

// benchmarkGroups has a full group whose members have each played every maze of the week.
func benchmarkGroups(b *testing.B, d *DB) {
	ctx, today := b.Context(), DayOf(noon)
	var members []string
	var runs []NewRun
	for i := range MaxGroupMembers {
		members = append(members, fmt.Sprint("member", i))
		for weekday := range daysInWeek {
			run := newRun(members[i], 1+i*(weekday+1)%60, (today.monday() + Day(weekday)).Start())
			run.Mode = engine.Daily
			runs = append(runs, run)
		}
	}
	must(d.SaveRuns(ctx, runs))
	group, member := groupOf(b, d, "office", members...), idOf(b, d, members[0])
	loop(b, "table of a full group", func() {
		must(d.Groups(ctx, GroupFilter{Member: member, Viewer: member, Name: "office"}))
		must(d.GroupTable(ctx, group, today))
	})
	loop(b, "top of a full group", func() {
		must(d.GroupTop(ctx, Board{Mode: engine.Daily}, group, First(100), members[0]))
	})
	loop(b, "groupmates", func() { must(d.Groupmates(ctx, member)) })
	loop(b, "tries of a regular", func() { must(d.Tries(ctx, regular, engine.Daily, today)) })
}

// benchmarkSlowest reports the slowest of the filters, each by its median of three tries.
func benchmarkSlowest(b *testing.B, name string, d *DB, filters []RunFilter) {
	measure := sync.OnceValues(func() (slowest time.Duration, culprit RunFilter) {
		for _, f := range filters {
			tries := make([]time.Duration, 3)
			for i := range tries {
				tries[i] = timed(func() { must(d.Runs(b.Context(), f)) })
			}
			slices.Sort(tries)
			if tries[1] > slowest {
				slowest, culprit = tries[1], f
			}
		}
		return slowest, culprit
	})
	b.Run(name, func(b *testing.B) {
		slowest, culprit := measure()
		b.ReportMetric(float64(slowest), "ns/op")
		b.Logf("of %d: %+v", len(filters), culprit)
	})
}

func BenchmarkSaveRuns(b *testing.B) {
	benchmarkBoth(b, func(b *testing.B, fresh func(testing.TB) Options) {
		for _, size := range []int{1, 32} {
			b.Run(fmt.Sprint("batch=", size), func(b *testing.B) { benchmarkSaving(b, open(b, fresh(b)), size) })
		}
	})
}

func benchmarkSaving(b *testing.B, d *DB, size int) {
	must(d.OpenJournal(b.Context(), b.TempDir()))
	n := 0
	saveBatch := func(size int) {
		batch := make([]NewRun, size)
		for i := range batch {
			n++
			batch[i] = newRun(fmt.Sprint("p", n%500), 1+n*31%97, noon)
		}
		must(d.SaveRuns(b.Context(), batch))
	}
	saveBatch(3000) // regulars, who seldom beat their bests
	if d.dialect == postgresDialect {
		must(d.writer.Exec(`ANALYZE`))
	}
	for n = 0; b.Loop(); {
		saveBatch(size)
	}
	b.ReportMetric(float64(n)/b.Elapsed().Seconds(), "runs/s")
}

func benchmarkBoth(b *testing.B, benchmark func(*testing.B, func(testing.TB) Options)) {
	b.Run("sqlite", func(b *testing.B) { benchmark(b, sqliteOptions) })
	b.Run("postgres", func(b *testing.B) { benchmark(b, postgresOptions) })
}
