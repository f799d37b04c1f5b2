package db

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"arcade.example/snake/engine"
)

func savePart(t *testing.T, d *DB, score int, continues RunID, cut Cut) Run {
	run := newRun("ann", score, noon)
	run.Continues, run.Cut = continues, cut
	saved := must(d.SaveRuns(t.Context(), []NewRun{run}))[0]
	return must(d.Runs(t.Context(), RunFilter{ID: saved.Run}))[0]
}

func annsLease(token RunToken, continues RunID, state LeaseState) Lease {
	return Lease{Token: token, Node: "a", Key: keyOf("ann").Key, Since: noon, Continues: continues, State: state,
		At: noon, Until: noon.Add(time.Hour)}
}

func TestOneOfManyClaimsARun(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx, cut := t.Context(), savePart(t, d, 5, 0, CutKept)
		var claims atomic.Int32
		var windows sync.WaitGroup
		for i := range 8 {
			windows.Go(func() {
				if err := d.ClaimRun(ctx, annsLease(RunToken(fmt.Sprint(i)), cut.ID, LeaseOffered)); err == nil {
					claims.Add(1)
				} else if !errors.Is(err, ErrJustResumed) {
					t.Error(err)
				}
			})
		}
		windows.Wait()
		if claims.Load() != 1 {
			t.Fatalf("%d windows got the run", claims.Load())
		}
		token := must(d.LeasesOf(ctx, "", cut.PlayerID, noon))[0].Token
		if _, err := d.WantLease(ctx, token, noon); !errors.Is(err, ErrJustResumed) {
			t.Errorf("a request at once gave %v", err)
		}
	})
}

func TestOnlyARequestThatWasNeverAnsweredEndsALease(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx, lease := t.Context(), annsLease("run", 0, LeasePlaying)
		wantState := func(want LeaseState) {
			t.Helper()
			if got, _ := d.Lease(ctx, lease.Token); cmp.Or(got.State, LeaseEnded) != want {
				t.Fatalf("the lease is %+v, want %s", got, want)
			}
		}
		ok(t, d.PutLeases(ctx, []Lease{lease}))
		first := must(d.WantLease(ctx, lease.Token, noon))
		ok(t, d.PutLeases(ctx, []Lease{annsLease("run", 0, LeaseOffered)}))
		wantState(LeaseWanted)

		ok(t, d.AnswerLease(ctx, lease.Token))
		second, third := must(d.WantLease(ctx, lease.Token, noon)), must(d.WantLease(ctx, lease.Token, noon))
		ok(t, d.EndLeaseIfUnanswered(ctx, first))
		wantState(LeaseWanted)
		ok(t, d.EndLeaseIfUnanswered(ctx, second))
		wantState(LeaseEnded)
		if second != third {
			t.Errorf("%v did not join %v", third, second)
		}
	})
}

func TestNoLeaseIsStoredForASavedRunOrAForgottenKey(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx, saved := t.Context(), savePart(t, d, 5, 0, "")
		ok(t, d.PutLeases(ctx, []Lease{annsLease(saved.Token, 0, LeasePlaying), annsLease("open", 0, LeasePlaying)}))
		if leases := must(d.LeasesOf(ctx, keyOf("ann").Key, 0, noon)); len(leases) != 1 || leases[0].Token != "open" {
			t.Errorf("the leases are %+v", leases)
		}
		ok(t, d.Forget(ctx, saved.PlayerID, noon.Add(time.Minute)))
		ok(t, d.PutLeases(ctx, []Lease{annsLease("late", 0, LeasePlaying)}))
		if leases := must(d.LeasesOf(ctx, keyOf("ann").Key, saved.PlayerID, noon)); len(leases) != 0 {
			t.Errorf("%+v outlast their player", leases)
		}
	})
}

func TestBothEndingsOfARunAreRankedAndFlagged(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		cut := savePart(t, d, 5, 0, CutKept)
		first := savePart(t, d, 9, cut.ID, "")
		second := savePart(t, d, 6, cut.ID, "")
		first = must(d.Runs(t.Context(), RunFilter{ID: first.ID}))[0]
		wantBoard(t, d, "1 ann 9")
		wantOtherEnding := func(run, other Run) {
			t.Helper()
			named := len(run.Flags) == 1 && strings.HasSuffix(run.Flags[0], fmt.Sprint("the other is run ", other.ID))
			if !named || run.Status != StatusRanked {
				t.Errorf("run %d is %s, with the flags %q", run.ID, run.Status, run.Flags)
			}
		}
		wantOtherEnding(first, second)
		wantOtherEnding(second, first)
		if news := announced(t, d, noon); !second.Queued || len(news.FirstPlaces) != 0 {
			t.Errorf("before a verdict on %+v, the news is %+v", second, news)
		}
		must(d.Moderate(t.Context(), Act{At: noon, Action: ActionApprove, Run: second.ID, Player: second.PlayerID}))
		if news := announced(t, d, noon); len(news.FirstPlaces) != 1 {
			t.Errorf("after it, the news is %+v", news)
		}
		if records := must(d.Runs(t.Context(), RunFilter{TookFirst: true})); len(records) != 1 {
			t.Errorf("the records are %+v", records)
		}
		wantOtherEnding(savePart(t, d, 10, first.ID, ""), second)
	})
}

func TestARunThatOutlivesItsCheckpointContinuesIt(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		checkpoint := newRun("ann", 5, noon)
		checkpoint.End, checkpoint.Cut = engine.EndShutdown, CutKept
		crash := checkpoint
		crash.End, crash.Cut = engine.EndWall, ""
		for _, run := range []NewRun{checkpoint, checkpoint, crash, crash, checkpoint} {
			must(d.SaveRuns(t.Context(), []NewRun{run}))
		}
		runs := must(d.Runs(t.Context(), RunFilter{}))
		if len(runs) != 2 || runs[0].End != engine.EndWall || runs[0].Continues != runs[1].ID || len(runs[0].Flags) != 0 {
			t.Errorf("the runs are %+v", runs)
		}
	})
}

func TestAnyPartStandsForTheWholeRun(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx, first := t.Context(), savePart(t, d, 5, 0, CutKept)
		ok(t, d.Report(ctx, keyOf("bob"), first.ID.Game(), "odd", 5))
		middle := savePart(t, d, 6, first.ID, CutKept)
		hide := must(d.Moderate(ctx, Act{At: noon, Action: ActionHide, Run: middle.ID, Player: first.PlayerID,
			Reason: "bot"}))
		last := savePart(t, d, 7, middle.ID, "")
		wantBoard(t, d, "")
		if last.HiddenFor != "bot" || last.First != first.ID || last.Reports != 1 {
			t.Errorf("the last part is %+v", last)
		}
		must(d.Undo(ctx, undoing(hide[0].ID)))
		wantBoard(t, d, "1 ann 7")
		whole, queued := RunFilter{Player: first.PlayerID, Whole: true}, RunFilter{Queued: true}
		if must(d.CountRuns(ctx, whole)) != 1 || must(d.CountRuns(ctx, queued)) != 1 ||
			len(must(d.Reports(ctx, ReportFilter{Game: GameID{Run: last.ID}}))) != 1 {
			t.Error("the parts do not count as one")
		}
		must(d.Moderate(ctx, Act{At: noon, Action: ActionApprove, Run: last.ID}))
		if left := must(d.Runs(ctx, queued)); len(left) > 0 {
			t.Errorf("still in the queue: %+v", left)
		}
		ok(t, d.Withdraw(ctx, first.ID, first.PlayerID, noon))
		wantBoard(t, d, "")
	})
}
