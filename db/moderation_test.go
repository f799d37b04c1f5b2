package db

import (
	"errors"
	"fmt"
	"testing"
	"time"
)

func TestABatchIsAllOrNothing(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		save(t, d, "ann", 3)
		hide := Act{At: noon, Action: ActionHide, Player: 1, Run: save(t, d, "ann", 8).Run, Reason: "bot"}
		var unchanged *NoChangeError
		if _, err := d.Moderate(t.Context(), hide, hide); !errors.As(err, &unchanged) {
			t.Fatalf("hiding twice gave %v", err)
		}
		wantBoard(t, d, "1 ann 8")
		must(d.Moderate(t.Context(), hide))
		wantBoard(t, d, "1 ann 3")
		if log := must(d.Log(t.Context(), LogFilter{})); len(log) != 1 || log[0].Act != hide {
			t.Errorf("the log is %+v", log)
		}
		for _, statement := range []string{`UPDATE log SET reason = ''`, `DELETE FROM log`} {
			_, err := d.writer.Exec(statement)
			wantError(t, err, "append-only")
		}
	})
}

func TestATimedBanEnds(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		save(t, d, "ann", 3)
		until := noon.Add(time.Hour)
		must(d.Moderate(t.Context(), Act{At: noon, Action: ActionBan, Player: 1, Reason: "rude", Until: until}))
		ok(t, d.LiftEndedSanctions(t.Context(), until.Add(-time.Second)))
		wantBoard(t, d, "")
		ok(t, d.LiftEndedSanctions(t.Context(), until))
		wantBoard(t, d, "1 ann 3")
	})
}

func TestQueueHoldsTopTenFlaggedAndReportedRuns(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx := t.Context()
		for i := range 13 {
			save(t, d, fmt.Sprint("p", i), 50-i)
		}
		flagged := newRun("bot", 1, noon)
		flagged.Flags = []string{"too steady"}
		must(d.SaveRuns(ctx, []NewRun{flagged}))
		ok(t, d.Report(ctx, keyOf("ann"), GameID{Run: 13}, "odd", 5))
		wantError(t, d.Report(ctx, keyOf("ann"), GameID{Run: 13}, "odd", 5), "already reported")
		must(d.Moderate(ctx, Act{At: noon, Action: ActionApprove, Run: 2, Player: 2},
			Act{At: noon, Action: ActionHide, Run: 1, Player: 1, Reason: "x"}))
		var queue []RunID
		for _, run := range must(d.Runs(ctx, RunFilter{Queued: true})) {
			queue = append(queue, run.ID)
		}
		if got, want := fmt.Sprint(queue), "[14 13 11 10 9 8 7 6 5 4 3]"; got != want {
			t.Errorf("the queue is %s, want %s", got, want)
		}
		for _, step := range []struct {
			action Action
			want   Outcome
		}{{ActionApprove, OutcomeKept}, {ActionReopen, OutcomePending}, {ActionHide, OutcomeRemoved}} {
			must(d.Moderate(ctx, Act{At: noon, Action: step.action, Run: 13, Player: 13, Reason: "x"}))
			if got := must(d.Reports(ctx, ReportFilter{Game: GameID{Run: 13}}))[0].Outcome; got != step.want {
				t.Errorf("after %s the outcome is %s, want %s", step.action, got, step.want)
			}
		}
	})
}

func TestNamesAreUniqueInAnyCase(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx := t.Context()
		ok(t, d.Rename(ctx, keyOf("ann"), "Bob"))
		if p := must(d.Identify(ctx, keyOf("bob"))); p.ID != 0 || p.Name != "bob-2" {
			t.Errorf("a new key is %+v", p)
		}
		wantError(t, d.Rename(ctx, keyOf("cat"), "BOB"), "taken")
		ok(t, d.Rename(ctx, keyOf("ann"), "bob"))
		if found := must(d.Players(ctx, PlayerFilter{Search: "O"})); len(found) != 1 || found[0].Name != "bob" {
			t.Errorf("found %+v", found)
		}
		if found := must(d.Players(ctx, PlayerFilter{Search: "%"})); len(found) != 0 {
			t.Errorf("%% found %+v", found)
		}
	})
}

func TestLinkingMergesRunsAndHistory(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx := t.Context()
		save(t, d, "ann", 3)
		save(t, d, "laptop", 7)
		must(d.writer.Exec(`UPDATE players SET earlier_matches = 1, earlier_wins = 1 WHERE id = 2`))
		must(d.Moderate(ctx, Act{At: noon, Action: ActionRestrict, Player: 2, Reason: "x"}))
		ok(t, d.OfferLink(ctx, keyOf("ann"), "stale", noon))
		_, err := d.Link(ctx, keyOf("laptop"), "stale")
		wantError(t, err, "not found")
		ok(t, d.OfferLink(ctx, keyOf("ann"), "code", noon.Add(time.Minute)))
		_, err = d.Link(ctx, keyOf("laptop"), "code")
		wantError(t, err, "restricted")
		must(d.Moderate(ctx, Act{At: noon, Action: ActionUnrestrict, Player: 2}))
		must(d.Link(ctx, keyOf("laptop"), "code"))
		_, err = d.Link(ctx, keyOf("thief"), "code")
		wantError(t, err, "not found")
		wantBoard(t, d, "1 ann 7")
		history, ann := must(d.Log(ctx, LogFilter{Player: 1})), must(d.Identify(ctx, keyOf("laptop")))
		if len(history) != 2 || history[0].PlayerName != "ann" || ann.ID != 1 || must(d.Tally(ctx, 1)).Wins != 1 {
			t.Errorf("got %+v with history %+v", ann, history)
		}
		ok(t, d.Unlink(ctx, 1, keyOf("ann").Key, noon))
		wantError(t, d.Unlink(ctx, 1, keyOf("laptop").Key, noon), "last key")
	})
}

func TestForgettingKeepsOnlyTheBanAndTheLog(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx := t.Context()
		save(t, d, "ann", 3)
		must(d.Moderate(ctx, Act{At: noon, Action: ActionRename, Player: 1, NewName: "polite"},
			Act{At: noon, Action: ActionBan, Player: 1, Reason: "rude"}))
		if log := must(d.Log(ctx, LogFilter{Action: ActionRename})); log[0].OldName != "ann" {
			t.Errorf("the rename is logged as %+v", log)
		}
		ok(t, d.Forget(ctx, 1, noon))
		log := must(d.Log(ctx, LogFilter{}))
		if len(log) != 2 || log[1].PlayerName+log[1].OldName+log[1].NewName != "" {
			t.Errorf("the log is %+v", log)
		}
		if !must(d.Identify(ctx, keyOf("ann"))).Banned(noon) || len(must(d.Addresses(ctx, 1, noon))) != 0 {
			t.Error("the ban went, or the address stayed")
		}
		must(d.Moderate(ctx, Act{At: noon, Action: ActionUnban, Player: 1}))
		if keys, next := must(d.Keys(ctx, 1)), save(t, d, "ann", 1); len(keys) != 0 || next.Run != 2 {
			t.Errorf("keys %v outlive the ban, or run ID %d is used again", keys, next.Run)
		}
	})
}

func TestAddressesAreDeletedAfter30Days(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		save(t, d, "ann", 3)
		for i, want := range []int{1, 0} {
			ok(t, d.Expire(t.Context(), noon.AddDate(0, 0, 29+i)))
			if got := len(must(d.Addresses(t.Context(), 1, noon))); got != want {
				t.Errorf("after %d days: %d addresses, want %d", 29+i, got, want)
			}
		}
	})
}
