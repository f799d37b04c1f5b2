package db

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"arcade.example/snake/engine"
)

func TestTiesShareARankAndOwnRankShowsOffThePage(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		first, tie := save(t, d, "ann", 9), save(t, d, "bob", 9)
		save(t, d, "ann", 9)
		last := save(t, d, "cat", 2)
		wantBoard(t, d, "1 ann 9, 1 bob 9, 3 cat 2")
		if !first.TookFirst || tie.TookFirst || last.Best.Rank != 3 || last.Players != 3 {
			t.Errorf("saved %+v, %+v, %+v", first, tie, last)
		}
		page := must(d.Top(t.Context(), HomeBoard(engine.Classic, 0), 1, idOf(t, d, "cat")))
		if len(page.Entries) != 1 || page.Entries[0].Run != first.Run || page.Own.Rank != 3 {
			t.Errorf("got %+v", page)
		}
	})
}

func TestWeeksAreISOWeeks(t *testing.T) {
	for day := DayOf(noon); day < DayOf(noon)+30; day++ {
		_, week := day.Start().ISOWeek()
		if _, got := day.monday().Start().ISOWeek(); got != week || day.monday().Start().Weekday() != time.Monday {
			t.Errorf("%v is put in the week of %v", day.Start(), day.monday().Start())
		}
	}
}

func TestSavingTwiceStoresOnce(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		run := newRun("ann", 4, noon)
		first, again := must(d.SaveRuns(t.Context(), []NewRun{run})), must(d.SaveRuns(t.Context(), []NewRun{run}))
		if n := must(d.CountRuns(t.Context(), RunFilter{})); n != 1 || first[0] != again[0] {
			t.Errorf("%d runs; saved %+v, then %+v", n, first, again)
		}
	})
}

func TestTwoProcessesSaveAtOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func(testing.TB) Options) {
		options := fresh(t)
		nodes := []*DB{open(t, options), open(t, options)}
		var group sync.WaitGroup
		for i := range 20 {
			group.Go(func() { save(t, nodes[i%2], fmt.Sprint("p", i%3), i+1) })
		}
		group.Wait()
		wantBoard(t, nodes[0], "1 p1 20, 2 p0 19, 3 p2 18")
	})
}

type modelRun struct {
	NewRun
	id     RunID
	hidden bool
}

func modelBoard(runs []*modelRun, banned map[string]bool, board Board) []Entry {
	runs = slices.Clone(runs)
	slices.SortFunc(runs, func(a, b *modelRun) int { return cmp.Or(b.Score-a.Score, a.At.Compare(b.At), int(a.id-b.id)) })
	var entries []Entry
	for _, run := range runs {
		name := run.Player.Names[0]
		_, week := run.At.ISOWeek()
		_, boardWeek := board.First().Start().ISOWeek()
		inPeriod := map[Period]bool{PeriodAll: true, PeriodWeek: week == boardWeek, PeriodDay: run.Day == board.First()}
		placed := slices.ContainsFunc(entries, func(e Entry) bool { return e.Player == name })
		if run.hidden || banned[name] || !inPeriod[board.Period()] || placed {
			continue
		}
		tied := func(e Entry) bool { return e.Score == run.Score }
		rank := 1 + slices.IndexFunc(append(entries, Entry{Score: run.Score}), tied)
		entries = append(entries, Entry{Rank: rank, Player: name, Score: run.Score, Run: run.id, At: run.At})
	}
	return entries
}

func TestBoardsMatchANaiveModel(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func(testing.TB) Options) {
		d, ctx, now := open(t, fresh(t)), t.Context(), noon
		var runs []*modelRun
		banned := map[string]bool{}
		play := func(name string, score int) {
			run := &modelRun{NewRun: newRun(name, score, now)}
			run.id = must(d.SaveRuns(ctx, []NewRun{run.NewRun}))[0].Run
			runs = append(runs, run)
		}
		play("ann", 1)
		moderate := func(off bool, takeOff, putBack Action, run *modelRun) {
			action := map[bool]Action{true: takeOff, false: putBack}[off]
			player := idOf(t, d, run.Player.Names[0])
			must(d.Moderate(ctx, Act{At: now, Action: action, Run: run.id, Player: player, Reason: "x"}))
		}
		// The history carries over from check to check, so it spans weeks.
		rapid.Check(t, func(rt *rapid.T) {
			for range 12 {
				run := runs[max(0, len(runs)-1-rapid.IntRange(0, 20).Draw(rt, "run"))]
				switch name := run.Player.Names[0]; rapid.IntRange(0, 5).Draw(rt, "step") {
				case 3:
					run.hidden = !run.hidden
					moderate(run.hidden, ActionHide, ActionRestore, run)
				case 4:
					banned[name] = !banned[name]
					moderate(banned[name], ActionBan, ActionUnban, run)
				case 5:
					now = now.Add(17 * time.Hour)
					ok(rt, d.Expire(ctx, now))
				default:
					player := rapid.SampledFrom([]string{"ann", "bob", "cat", "dan"}).Draw(rt, "name")
					play(player, rapid.IntRange(1, 6).Draw(rt, "score"))
				}
				for _, period := range Periods() {
					board := Board{engine.Classic, period.Around(DayOf(now))}
					got, want := must(d.Top(ctx, board, 10, 0)), modelBoard(runs, banned, board)
					if !slices.Equal(got.Entries, want) || got.Players != len(want) {
						rt.Fatalf("%s: got %v of %d, want %v", period, got.Entries, got.Players, want)
					}
				}
			}
		})
	})
}

func TestAStreakBreaksAfter48HoursWithoutARun(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		// The two in the middle are on Monday at 15:00 and on Tuesday at 21:30, at -08:00.
		const first, monday, tuesday, last = -86 * time.Hour, -37 * time.Hour, -390 * time.Minute, 0
		for _, after := range []time.Duration{first, monday, tuesday, last} {
			must(d.SaveRuns(t.Context(), []NewRun{newRun("ann", 1, noon.Add(after))}))
		}
		for later, want := range map[time.Duration]int{0: 2, 48 * time.Hour: 2, 48*time.Hour + time.Second: 0} {
			if got := must(d.Streak(t.Context(), 1, engine.Classic, noon.Add(later))); got != want {
				t.Errorf("%v on, the streak is %d, want %d", later, got, want)
			}
		}
	})
}

func TestATimedBoardPutsTheFastestFirst(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		sprint := func(name string, ms int) Saved {
			run := newRun(name, 25, noon)
			run.Mode, run.MS = "sprint", ms
			return must(d.SaveRuns(t.Context(), []NewRun{run}))[0]
		}
		first, slower, faster := sprint("ann", 50_000), sprint("bob", 60_000), sprint("bob", 40_000)
		sprint("bob", 45_000)
		board := HomeBoard("sprint", 0)
		next := must(d.NextAbove(t.Context(), board, first.Best))
		if !first.TookFirst || slower.TookFirst || slower.Best.Rank != 2 || !faster.TookFirst || next.MS != 40_000 {
			t.Errorf("saved %+v, %+v and %+v, and next is %+v", first, slower, faster, next)
		}
		if places := must(d.Places(t.Context(), 1, DayOf(noon), time.Time{})); len(places) != 1 || places[0].MS != 50_000 {
			t.Errorf("ann has %+v", places)
		}
		ok(t, d.Withdraw(t.Context(), faster.Run, idOf(t, d, "bob"), noon))
		top := must(d.Top(t.Context(), board, 10, 0)).Entries
		if describe(top) != "1 bob 25, 2 ann 25" || top[0].MS != 45_000 {
			t.Errorf("the board is %+v", top)
		}
	})
}

func TestPastBoardsStayAndTheirWinnersAreCounted(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		long := noon.AddDate(0, 0, -70)
		must(d.SaveRuns(t.Context(), []NewRun{newRun("ann", 5, long), newRun("bob", 3, long),
			newRun("bob", 4, long.AddDate(0, 0, 1)), newRun("bob", 9, noon)})) // bob is alone on the second day
		ok(t, d.Expire(t.Context(), noon))
		week := Board{engine.Classic, PeriodWeek.Around(DayOf(long))}
		if got := describe(must(d.Top(t.Context(), week, 9, 0)).Entries); got != "1 ann 5, 2 bob 4" {
			t.Errorf("that week's board is %q", got)
		}
		for name, want := range map[string][2]int{"ann": {1, 1}, "bob": {0, 0}} {
			if days, weeks, err := d.Titles(t.Context(), idOf(t, d, name), noon); [2]int{days, weeks} != want || err != nil {
				t.Errorf("%s won %d days and %d weeks, %v", name, days, weeks, err)
			}
		}
	})
}

func TestAContestCountsOnlyItsOwnRunsThatEndInTime(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx, cup := t.Context(), Contest{ID: 1, Name: "Cup", Mode: engine.Classic, Starts: noon, Ends: noon.Add(time.Hour)}
		must(d.OpenContest(ctx, Act{At: noon, Action: ActionContest}, cup))
		enter := func(name string, score int, at time.Time) Saved {
			run := newRun(name, score, at)
			run.Contest = cup.ID
			return must(d.SaveRuns(ctx, []NewRun{run}))[0]
		}
		save(t, d, "ann", 9)
		worse, best, late := enter("ann", 2, noon), enter("ann", 3, noon), enter("bob", 7, cup.Ends)
		must(d.Moderate(ctx, Act{At: noon, Action: ActionHide, Run: best.Run, Player: 1, Reason: "x"}))
		got := describe(must(d.Top(ctx, cup.Board(), 10, 0)).Entries)
		if got != "1 ann 2" || !worse.InContest || worse.Best.Score != 2 || late.InContest {
			t.Errorf("the board is %q, after %+v and %+v", got, worse, late)
		}
		if runs := must(d.Runs(ctx, RunFilter{Contest: cup.ID})); len(runs) != 2 || runs[0].ID != best.Run {
			t.Errorf("its runs are %+v", runs)
		}
		cup.Name = "CUP"
		_, err := d.OpenContest(ctx, Act{At: noon, Action: ActionContest}, cup)
		wantError(t, err, "taken")
	})
}

func TestOfTwoEqualRunsTheEarlierStandsWhicheverIsSavedFirst(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		later := []NewRun{newRun("ann", 9, noon.Add(time.Hour)), newRun("bob", 9, noon.Add(time.Minute))}
		must(d.SaveRuns(t.Context(), later))
		save(t, d, "ann", 9)
		wantBoard(t, d, "1 ann 9, 1 bob 9")
	})
}

func TestAResumedRunCountsOnlyForPeriodsThatHoldItsFirstPart(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx, today := t.Context(), DayOf(noon)
		var last RunID
		// The first part is on a Wednesday, and the last on the Monday after.
		for day := range 6 {
			part := newRun("ann", 5+day, noon.AddDate(0, 0, day))
			part.Continues, part.Cut = last, CutKept
			last = must(d.SaveRuns(ctx, []NewRun{part}))[0].Run
		}
		for _, when := range []string{"as saved", "worked out again"} {
			for board, want := range map[Board]string{
				{engine.Classic, PeriodDay.Around(today)}: "1 ann 5", {engine.Classic, PeriodDay.Around(today + 1)}: "",
				{engine.Classic, PeriodWeek.Around(today)}: "1 ann 9", {engine.Classic, PeriodWeek.Around(today + 5)}: "",
				{engine.Classic, PeriodAll.Around(0)}: "1 ann 10",
			} {
				if got := describe(must(d.Top(ctx, board, 10, 0)).Entries); got != want {
					t.Errorf("%s, %v is %q, want %q", when, board, got, want)
				}
			}
			must(d.Moderate(ctx, Act{At: noon, Action: ActionHold, Player: 1}))
			must(d.Moderate(ctx, Act{At: noon, Action: ActionAdmit, Player: 1}))
		}
	})
}
