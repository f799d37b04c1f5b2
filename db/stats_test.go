package db

import (
	"fmt"
	"testing"
	"time"
)

// playAt saves a run. A name that is new is first stored then.
func playAt(t *testing.T, d *DB, name string, at time.Time) {
	run := newRun(name, 1, at)
	run.Player.Now = at
	must(d.SaveRuns(t.Context(), []NewRun{run}))
}

// wantStats compares with "{stored active [{day new returning runs} …]}". The day of noon is 20810.
func wantStats(t *testing.T, d *DB, first, last Day, want string) {
	t.Helper()
	if got := fmt.Sprint(must(d.Stats(t.Context(), first, last))); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestStatsCountEachPlayerOnceADay(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		today := DayOf(noon)
		wantStats(t, d, today, today, "{0 0 [{20810 0 0 map[]}]}")

		playAt(t, d, "ann", (today - 2).Start().Add(-time.Millisecond))
		playAt(t, d, "ann", (today - 2).Start())
		playAt(t, d, "bob", (today - 2).Start())
		playAt(t, d, "bob", (today - 1).Start().Add(-time.Millisecond))
		playAt(t, d, "bob", noon)
		playAt(t, d, "gone", noon)
		ok(t, d.Forget(t.Context(), idOf(t, d, "gone"), noon))
		daily := newRun("cy", 1, noon)
		daily.Mode, daily.Day = "daily", today-1
		must(d.SaveRuns(t.Context(), []NewRun{daily}))
		must(d.Enrol(t.Context(), keyOf("idle")))
		playAt(t, d, "ann", (today + 1).Start())
		wantStats(t, d, today-2, today,
			"{4 3 [{20808 1 1 map[classic:3]} {20809 0 0 map[]} {20810 1 1 map[classic:1 daily:1]}]}")
	})
}

func TestStatsCountAResumedRunOnItsLastDay(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		cut := savePart(t, d, 1, savePart(t, d, 1, 0, CutKept).ID, CutKept)
		last := newRun("ann", 2, noon.AddDate(0, 0, 1))
		last.Continues = cut.ID
		must(d.SaveRuns(t.Context(), []NewRun{last}))
		wantStats(t, d, DayOf(noon), DayOf(last.At), "{1 1 [{20810 1 0 map[]} {20811 0 1 map[classic:1]}]}")
	})
}

func TestStatsFindRunsAmongErasedAndLateOnes(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		today := DayOf(noon)
		for _, batch := range []struct {
			name string
			runs int
			at   time.Time
		}{
			{"ann", 5, noon.AddDate(0, 0, -9)}, {"gone", 5, noon.AddDate(0, 0, -9)}, {"ann", 2, today.Start()},
			{"late", 20, today.Start().Add(-time.Hour)}, {"ann", 1, noon},
		} {
			for range batch.runs {
				playAt(t, d, batch.name, batch.at)
			}
		}
		ok(t, d.Forget(t.Context(), idOf(t, d, "gone"), noon))
		wantStats(t, d, today, today, "{2 1 [{20810 0 1 map[classic:3]}]}")
		from := must(read(t.Context(), d, func(t txn) (RunID, error) { return t.firstRunOf(today - 1) }))
		if from != 6 {
			t.Errorf("runs are read from ID %d, want 6, which is past the old ones", from)
		}
	})
}
