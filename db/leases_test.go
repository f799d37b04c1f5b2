package db

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func savePart(t *testing.T, d *DB, score int, continues RunID, cut Cut) Run {
	run := newRun("ann", score, noon)
	if run.Continues, run.Cut = continues, cut; continues != 0 {
		ok(t, d.ClaimRun(t.Context(), Run{ID: continues, PlayerID: idOf(t, d, "ann")}, Lease{run.Token, noon, noon}))
	}
	saved := must(d.SaveRuns(t.Context(), []NewRun{run}))[0]
	return must(d.Runs(t.Context(), RunFilter{ID: saved.Run}))[0]
}

func TestOneOfManyClaimsARun(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx, cut := t.Context(), savePart(t, d, 5, 0, CutKept)
		var claims atomic.Int32
		var windows sync.WaitGroup
		for i := range 8 {
			windows.Go(func() {
				if err := d.ClaimRun(ctx, cut, Lease{fmt.Sprint(i), noon, noon.Add(time.Hour)}); err == nil {
					claims.Add(1)
				} else if !errors.Is(err, ErrJustResumed) {
					t.Error(err)
				}
			})
		}
		if windows.Wait(); claims.Load() != 1 {
			t.Fatalf("%d windows got the run", claims.Load())
		}
		token := must(d.LatestLease(ctx, cut.PlayerID, noon)).Token
		if err := d.RecallRun(ctx, cut.PlayerID, token, noon); !errors.Is(err, ErrJustResumed) {
			t.Errorf("a recall at once gave %v", err)
		}

		before := must(d.Pulse(ctx)).Revision
		ok(t, d.RecallRun(ctx, cut.PlayerID, token, noon.Add(time.Minute)))
		ok(t, d.LeaseRun(ctx, keyOf("ann"), Lease{Token: token}))
		if news := must(d.LeasesSince(ctx, before)); len(news) != 1 || news[0].State != LeaseWanted {
			t.Errorf("the nodes are told %v", news)
		}
		if save(t, d, "ann", 1); must(d.Recalled(ctx, token)) {
			t.Error("another run answered the recall")
		}

		// The window that did not answer saves after all, when another has gone on.
		ok(t, d.VoidLease(ctx, token))
		savePart(t, d, 6, cut.ID, "")
		late := newRun("ann", 9, noon)
		late.Token, late.Continues = token, cut.ID
		must(d.SaveRuns(ctx, []NewRun{late}))
		if wantBoard(t, d, "1 ann 6"); must(d.CountRuns(ctx, RunFilter{Status: StatusWithdrawn})) != 1 {
			t.Error("the late part was not kept")
		}
		if records := must(d.Runs(ctx, RunFilter{TookFirst: true})); len(records) != 1 {
			t.Errorf("the records are %+v", records)
		}
	})
}

func TestAnyPartStandsForTheWholeRun(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx, first := t.Context(), savePart(t, d, 5, 0, CutKept)
		ok(t, d.Report(ctx, keyOf("bob"), first.ID, "odd", 5))
		middle := savePart(t, d, 6, first.ID, CutKept)
		hide := must(d.Moderate(ctx, Act{At: noon, Action: ActionHide, Run: middle.ID, Player: first.PlayerID,
			Reason: "bot"}))
		last := savePart(t, d, 7, middle.ID, "")
		if wantBoard(t, d, ""); last.HiddenFor != "bot" || last.First != first.ID || last.Reports != 1 {
			t.Errorf("the last part is %+v", last)
		}
		must(d.Undo(ctx, undoing(hide[0].ID, ActionRestore, ActionHide)))
		wantBoard(t, d, "1 ann 7")
		whole, queued := RunFilter{Player: first.PlayerID, Whole: true}, RunFilter{Queued: true}
		if must(d.CountRuns(ctx, whole)) != 1 || must(d.CountRuns(ctx, queued)) != 1 ||
			len(must(d.Reports(ctx, ReportFilter{Run: last.ID}))) != 1 {
			t.Error("the parts do not count as one")
		}
		must(d.Moderate(ctx, Act{At: noon, Action: ActionApprove, Run: last.ID}))
		if left := must(d.Runs(ctx, queued)); len(left) > 0 {
			t.Errorf("still in the queue: %+v", left)
		}
		ok(t, d.Withdraw(ctx, first.ID, first.PlayerID))
		wantBoard(t, d, "")
	})
}
