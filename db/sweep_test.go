package db

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"
)

// farm saves a run for each of many new players, and returns the acts that sweep them.
func farm(tb testing.TB, d *DB, players int) []Act {
	now, runs := time.Now(), make([]NewRun, players)
	for i := range runs {
		runs[i] = newRun(fmt.Sprint("farm-", i), 100+i%7, now)
		runs[i].Player.Now, runs[i].Address, runs[i].Network = now, "203.0.113.7", "203.0.113.7"
	}
	must(d.SaveRuns(tb.Context(), runs))
	acts := []Act{{At: now, Action: ActionSweep, Subject: "203.0.113.0/24", Reason: "farm"}}
	for _, p := range must(d.Players(tb.Context(), PlayerFilter{Address: netip.MustParsePrefix(acts[0].Subject)})) {
		acts = append(acts, Act{At: now, Action: ActionRestrict, Player: p.ID, Reason: "farm"})
	}
	return acts
}

func unsweep(entry LogID) UndoRequest {
	return UndoRequest{Entry: entry, Act: Act{At: time.Now(), Reason: "oops"}}
}

func TestASweepAndItsUndoKeepRanksRight(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx, acts := t.Context(), farm(t, d, 20)
		if ann := save(t, d, "ann", 100); ann.Best.Rank != 18 || len(must(d.Newcomers(ctx))) < 10 ||
			len(must(d.Runs(ctx, RunFilter{Queued: true, Ungrouped: true}))) != 0 {
			t.Errorf("in the flood: %+v", ann)
		}
		swept := must(d.Moderate(ctx, acts...))
		log := must(d.Log(ctx, LogFilter{Folded: true, ByOperator: true}))
		if ann := save(t, d, "ann", 1); ann.Best.Rank != 1 || ann.Players != 1 || len(log) != 1 || log[0].Swept != 20 {
			t.Errorf("after the sweep: %+v, and the log %+v", ann, log)
		}
		must(d.Undo(ctx, unsweep(swept[0].ID)))
		if ann := save(t, d, "ann", 1); ann.Best.Rank != 18 || ann.Players != 21 {
			t.Errorf("after its undo: %+v", ann)
		}
	})
}

func TestPlayersAreFoundByAnyRange(t *testing.T) {
	addresses := []string{"10.1.2.3", "10.1.2.33", "10.11.2.3", "2001:db8::1", "2001:db8:0:1::1", "2001:db8:1::1", "::1"}
	withBoth(t, func(t *testing.T, d *DB) {
		for i, address := range addresses {
			run := newRun(fmt.Sprint("p", i), 1, time.Now())
			run.Address = address
			must(d.SaveRuns(t.Context(), []NewRun{run}))
		}
		for _, text := range addresses {
			address := netip.MustParseAddr(text)
			for bits := 0; bits <= address.BitLen(); bits += 4 {
				within, want := must(address.Prefix(bits)), 0
				for _, other := range addresses {
					if within.Contains(netip.MustParseAddr(other)) {
						want++
					}
				}
				if got := must(d.Players(t.Context(), PlayerFilter{Address: within})); len(got) != want {
					t.Errorf("%v has %d players, want %d", within, len(got), want)
				}
			}
		}
	})
}

func TestHoldsLocksAndAppealsWorkOnBothDatabases(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx := t.Context()
		must(d.Moderate(ctx, Act{At: noon, Action: ActionSet, Subject: string(SettingNewPlayers), Reason: HoldNewPlayers}))
		saved := save(t, d, "alice", 3)
		id := idOf(t, d, "alice")
		if waiting := must(d.Newcomers(ctx)); !saved.Held || len(waiting) != 1 || !waiting[0].Held {
			t.Errorf("%+v, with %+v waiting", saved, waiting)
		}
		wantError(t, d.Rename(ctx, keyOf("bob"), "AL1CE_"), "taken")
		must(d.Moderate(ctx, Act{Action: ActionAdmit, Player: id, At: noon},
			Act{Action: ActionLock, Player: id, Reason: "x"}))
		wantBoard(t, d, "1 alice 3")
		wantError(t, d.Rename(ctx, keyOf("alice"), "other"), "locked")
		must(d.Appeal(ctx, Appeal{PlayerID: id, Text: "why", At: noon}, 1))
		_, err := d.Appeal(ctx, Appeal{PlayerID: id, Text: "why", At: noon}, 1)
		wantError(t, err, "open")
		must(d.Moderate(ctx, Act{Action: ActionUnlock, Player: id, At: noon},
			Act{Action: ActionAnswer, Player: id, Appeal: 1, Reason: "yes"}))
		if appeals := must(d.Appeals(ctx, AppealFilter{Player: id})); appeals[0].InForce || appeals[0].Answer != "yes" {
			t.Errorf("got %+v", appeals)
		}
		must(d.Moderate(ctx, Act{Action: ActionForget, Player: id, At: noon}))
		ok(t, d.Expire(ctx, noon))
		wantBoard(t, d, "")
	})
}

// The expression is written out in a migration too, and any difference would make each new key read every name.
func TestLookalikesAreFoundByTheirIndex(t *testing.T) {
	var id, parent, unused int
	var plan string
	ok(t, open(t, sqliteOptions(t)).readRow(t.Context(), []any{&id, &parent, &unused, &plan},
		`EXPLAIN QUERY PLAN SELECT 1 FROM players WHERE `+nameLooksLike, "x"))
	if !strings.HasPrefix(plan, "SEARCH") {
		t.Error(plan)
	}
}
