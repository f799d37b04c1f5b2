package db

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func (want RunFilter) admits(run Run) bool {
	return (want.Player == 0 || run.PlayerID == want.Player) && (want.Mode == "" || run.Mode == want.Mode) &&
		(want.Status == "" || run.Status == want.Status) && (want.Before == 0 || run.ID < want.Before) &&
		run.Score >= want.MinScore && (run.Queued || !want.Queued)
}

func TestEveryFilterFindsWhatAWalkThroughAllRunsDoes(t *testing.T) {
	skipIfShort(t)
	onBoth(t, func(t *testing.T, fresh func(testing.TB) Options) {
		const runs, spread, limit = 1000, 300, 40
		ctx, options := t.Context(), fresh(t)
		format1(t, options, crowd(runs)...)
		d := open(t, options)
		// Gaps between IDs put the runs in many blocks.
		must(d.writer.Exec(`DELETE FROM reports`))
		must(d.writer.Exec(`UPDATE runs SET id = id * $1 + $2`, spread, runs))
		everything := must(d.Runs(ctx, RunFilter{}))
		inFirstBlock := RunFilter{MinScore: 1, Before: 5000, Limit: limit}
		for _, f := range append(runFilters(runs*spread, limit), inFirstBlock) {
			want := slices.DeleteFunc(slices.Clone(everything), func(run Run) bool { return !f.admits(run) })
			got := must(d.Runs(ctx, f))
			if !slices.EqualFunc(got, want[:min(len(want), limit)], func(a, b Run) bool { return a.ID == b.ID }) {
				t.Fatalf("%+v: got %v, want the first of %v", f, got, want)
			}
			if count := must(d.CountRuns(ctx, f)); count != len(want) {
				t.Fatalf("%+v: counted %d, want %d", f, count, len(want))
			}
		}
	})
}

func TestSlowSearchesLeaveReadersForPlayers(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func(testing.TB) Options) {
		options := fresh(t)
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			d := open(t, options)
			save(t, d, "ann", 3)
			slow := func(t txn) (int, error) {
				<-t.ctx.Done()
				return t.countRows("runs")
			}
			for range 10 {
				go search(ctx, d, slow) //nolint:errcheck // it ends only by being cancelled
			}
			synctest.Wait()
			must(d.Top(ctx, HomeBoard("classic", 0), 10, 1))
			must(d.Runs(ctx, RunFilter{Player: 1, Limit: 10}))
			must(d.Runs(ctx, RunFilter{TookFirst: true, Status: StatusRanked, Limit: 3}))
			must(d.Players(ctx, PlayerFilter{ID: 1}))

			soon, cancel := context.WithTimeout(ctx, time.Second)
			defer cancel()
			_, err := d.Runs(soon, RunFilter{Status: StatusHidden})
			wantError(t, err, "did not answer in time")
		})
	})
}

func TestSearchingForPlayersTakesTheTextAsItIs(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		save(t, d, "A_b", 1)
		save(t, d, "axb", 1)
		for text, want := range map[string]int{"a_B": 1, "_": 1, "a": 2, "a%b": 0, `\`: 0, `\a`: 0} {
			if found := must(d.Players(t.Context(), PlayerFilter{Search: text})); len(found) != want {
				t.Errorf("%q finds %+v", text, found)
			}
		}
	})
}
