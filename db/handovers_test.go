package db

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func savePart(t *testing.T, d *DB, score int, continues RunID, cut Cut) Run {
	run := newRun("ann", score, noon)
	run.Continues, run.Cut = continues, cut
	saved := must(d.SaveRuns(t.Context(), []NewRun{run}))[0]
	return must(d.Runs(t.Context(), RunFilter{ID: saved.Run}))[0]
}

func TestOneOfManyClaimsARun(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx, cut := t.Context(), savePart(t, d, 5, 0, CutKept)
		var claims atomic.Int32
		var windows sync.WaitGroup
		for range 8 {
			windows.Go(func() {
				if err := d.ClaimRun(ctx, cut, noon); err == nil {
					claims.Add(1)
				} else if !errors.Is(err, ErrJustResumed) {
					t.Error(err)
				}
			})
		}
		if windows.Wait(); claims.Load() != 1 {
			t.Fatalf("%d windows got the run", claims.Load())
		}
		if _, err := d.RecallRun(ctx, keyOf("ann")); !errors.Is(err, ErrJustResumed) {
			t.Errorf("a recall at once gave %v", err)
		}

		later, before := keyOf("ann"), must(d.Pulse(ctx)).Revision
		later.Now = noon.Add(time.Minute)
		must(d.RecallRun(ctx, later))
		ok(t, d.HoldRun(ctx, later))
		if states := must(d.HandoversSince(ctx, before)); states[later.Key] != HandoverWanted {
			t.Errorf("the nodes are told %v", states)
		}
		claimed := must(d.Runs(ctx, RunFilter{Player: cut.PlayerID, KeptSince: DayOf(noon)}))[0]
		savePart(t, d, 6, cut.ID, "")
		if state := must(d.Handover(ctx, cut.PlayerID)); state != HandoverStored {
			t.Errorf("after the save it is %q", state)
		}
		if err := d.ClaimRun(ctx, claimed, later.Now); !errors.Is(err, ErrJustResumed) {
			t.Errorf("a run that went on was claimed again: %v", err)
		}
	})
}

func TestAnyPartStandsForTheWholeRun(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx, first := t.Context(), savePart(t, d, 5, 0, CutKept)
		ok(t, d.Report(ctx, keyOf("bob"), first.ID, "odd"))
		middle := savePart(t, d, 6, first.ID, CutKept)
		hide := must(d.Enact(ctx, Act{At: noon, Action: ActionHide, Run: middle.ID, Player: first.PlayerID, Reason: "bot"}))
		last := savePart(t, d, 7, middle.ID, "")
		if wantBoard(t, d, ""); last.HiddenFor != "bot" || last.First != first.ID || last.Reports != 1 {
			t.Errorf("the last part is %+v", last)
		}
		must(d.Undo(ctx, Undoing{Entry: hide[0].ID, Act: Act{At: noon, Action: ActionRestore}, Imposing: ActionHide}))
		wantBoard(t, d, "1 ann 7")
		whole, queued := RunFilter{Player: first.PlayerID, Whole: true}, RunFilter{Queued: true}
		if must(d.CountRuns(ctx, whole)) != 1 || must(d.CountRuns(ctx, queued)) != 1 ||
			len(must(d.Reports(ctx, ReportFilter{Run: last.ID}))) != 1 {
			t.Error("the parts do not count as one")
		}
		ok(t, d.Moderate(ctx, Act{At: noon, Action: ActionApprove, Run: last.ID}))
		if left := must(d.Runs(ctx, queued)); len(left) > 0 {
			t.Errorf("still in the queue: %+v", left)
		}
		ok(t, d.Withdraw(ctx, first.ID, first.PlayerID, noon))
		wantBoard(t, d, "")
	})
}
