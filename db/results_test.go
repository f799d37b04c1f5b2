package db

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"arcade.example/snake/engine"
)

func TestAResultKnowsTiesSavesReviewsAndCancellation(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx, cup := t.Context(), Contest{ID: 1, Name: "cup", Mode: engine.Classic, Starts: noon, Ends: noon.Add(time.Hour)}
		must(d.OpenContest(ctx, Act{At: noon, Action: ActionContest}, cup))
		enter := func(name string, score int, flags ...string) {
			run := newRun(name, score, noon)
			run.Contest, run.Flags = cup.ID, flags
			must(d.SaveRuns(ctx, []NewRun{run}))
		}
		moderate := func(action Action, run RunID) {
			must(d.Moderate(ctx, Act{At: cup.Ends, Action: action, Run: run, Player: PlayerID(run),
				Subject: "cup", Reason: "x"}))
		}
		want := func(result, news string) {
			t.Helper()
			r, told := must(d.ContestResults(ctx, ContestFilter{}, cup.Ends))[0], ""
			for _, n := range announced(t, d, cup.Ends).Results {
				told += fmt.Sprint(n.Winners, n.Corrects)
			}
			if got := fmt.Sprint(r.Winners) + string(r.WaitsFor); got != result || told != news {
				t.Errorf("the result is %q, and the news %q; want %q and %q", got, told, result, news)
			}
		}
		ok(t, d.RegisterNode(ctx, "a", noon))
		enter("ann", 5)
		want("[]saves", "")
		if !must(d.SavesOverdue(ctx, cup.Ends.Add(time.Second))) || must(d.SavesOverdue(ctx, cup.Ends)) {
			t.Error("the saves are overdue at the wrong time")
		}
		enter("bob", 5, "too steady")
		ok(t, d.ReportSaved(ctx, "a", cup.Ends))
		want("[]review", "")
		moderate(ActionApprove, 2)
		want("[ann bob]", "[ann bob] false")
		ok(t, d.Report(ctx, keyOf("cat"), GameID{Run: 2}, "sour grapes", 5))
		want("[ann bob]", "")
		moderate(ActionHide, 2)
		want("[ann]", "[ann] true")
		enter("cat", 5)
		want("[ann cat]", "[ann cat] true")
		moderate(ActionRestore, 2)
		moderate(ActionHide, 3)
		want("[ann bob]", "[ann bob] true")
		moderate(ActionCancelContest, 0)
		want("[]", "[] true")
		want("[]", "")
	})
}

func TestEachChangeOfAFirstPlaceIsToldOnce(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx := t.Context()
		want := func(news string) {
			t.Helper()
			told := ""
			for _, first := range announced(t, d, noon).FirstPlaces {
				told += fmt.Sprint(first.Board.Period(), NamesIn(first.Leaders), first.Corrects)
			}
			if told != news {
				t.Errorf("the news is %q, want %q", told, news)
			}
		}
		must(d.SaveRuns(ctx, []NewRun{newRun("ann", 5, noon.Add(-3*24*time.Hour))}))
		want("all[ann] false")
		save(t, d, "bob", 5)
		want("all[ann bob] false")
		want("")
		save(t, d, "cat", 5)
		want("all[ann bob cat] false")
		must(d.Moderate(ctx, Act{At: noon, Action: ActionHide, Run: 3, Player: 3, Reason: "x"}))
		want("all[ann bob] true")

		must(d.Moderate(ctx, Act{At: noon, Action: ActionRestore, Run: 3, Player: 3, Reason: "x"},
			Act{At: noon, Action: ActionHide, Run: 2, Player: 2, Reason: "x"}))
		want("all[ann cat] true")
		must(d.Moderate(ctx, Act{At: noon, Action: ActionHide, Run: 3, Player: 3, Reason: "x"}))
		want("all[ann] true")

		save(t, d, "dan", 6)
		save(t, d, "eve", 2)
		want("all[dan] false")
		must(d.Moderate(ctx, Act{At: noon, Action: ActionHide, Run: 4, Player: 4, Reason: "x"}))
		want("all[ann] true" + "day[eve] true")
	})
}

func TestOfManyNodesOneAnnouncesAndTheLimitOnContestsHolds(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func(testing.TB) Options) {
		ctx, options := t.Context(), fresh(t)
		nodes := []*DB{open(t, options), open(t, options)}
		save(t, nodes[0], "ann", 3)
		var (
			group sync.WaitGroup
			told  atomic.Int64
		)
		for i := range 2 * MaxContestsAhead {
			group.Go(func() {
				told.Add(int64(len(announced(t, nodes[i%2], noon).FirstPlaces)))
				contest := Contest{Name: fmt.Sprint("c", i), Mode: engine.Classic, Starts: noon, Ends: noon.Add(time.Hour)}
				_, err := nodes[i%2].OpenContest(ctx, Act{At: noon, Action: ActionContest}, contest)
				if err != nil && !errors.Is(err, ErrTooManyContests) {
					t.Error(err)
				}
			})
		}
		group.Wait()
		if opened := len(must(nodes[0].Contests(ctx, ContestFilter{}))); opened != MaxContestsAhead || told.Load() != 1 {
			t.Errorf("%d contests were opened, and %d first places announced", opened, told.Load())
		}
	})
}

func TestNewsOfAPlayerWhoIsForgottenBeforeItIsClaimedIsNotTold(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := open(t, sqliteOptions(t))
		save(t, d, "ann", 5)
		ann := idOf(t, d, "ann")
		var claiming sync.WaitGroup
		ok(t, d.write(t.Context(), func(tx txn) error {
			claiming.Go(func() {
				if news := announced(t, d, noon); len(news.FirstPlaces) != 0 {
					t.Errorf("the news is %+v", news)
				}
			})
			synctest.Wait() // it has read the announcements, and waits for this write
			return tx.forget(ann, noon)
		}))
		claiming.Wait()
	})
}
