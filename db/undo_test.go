package db

import (
	"slices"
	"testing"
	"time"
)

func undoing(entry LogID) UndoRequest {
	return UndoRequest{Entry: entry, Act: Act{At: noon, Reason: "oops"}}
}

func TestUndoBringsBackWhatWasReplaced(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx, until := t.Context(), noon.Add(time.Hour)
		save(t, d, "ann", 3)
		save(t, d, "ann", 1)
		for _, act := range []Act{
			{Action: ActionBan, Reason: "rude", Until: until}, {Action: ActionBan, Reason: "worse"},
			{Action: ActionRename, NewName: "polite"}, {Action: ActionApprove, Run: 2},
		} {
			act.At, act.Player = noon, 1
			must(d.Moderate(ctx, act))
		}
		_, err := d.Undo(ctx, undoing(1))
		wantError(t, err, "overtaken by entry 2")
		must(d.Undo(ctx, undoing(2)))
		must(d.Undo(ctx, undoing(3)))
		if p := must(d.Identify(ctx, keyOf("ann"))); p.Name != "ann" || p.BanReason != "rude" || p.BannedUntil != until {
			t.Errorf("ann is %+v", p)
		}
		must(d.Undo(ctx, undoing(1)))
		wantBoard(t, d, "1 ann 3")
		must(d.Undo(ctx, undoing(4)))
		if must(d.Runs(ctx, RunFilter{ID: 2}))[0].Queued {
			t.Error("a run that was never in the queue is now")
		}
		ok(t, d.Rename(ctx, keyOf("bob"), "polite"))
	})
}

func TestUndoReadsTheLogOfFormat1(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func(testing.TB) Options) {
		ctx, options := t.Context(), fresh(t)
		format1(t, options, `INSERT INTO players (name, created_at) VALUES ('ann', 1)`,
			`INSERT INTO log (at, actor_id, action, player_id, run_id, subject, reason, until) VALUES
			(1, 0, 'unban', 1, 0, '', 'x', 0), (2, 0, 'ban', 1, 0, '', 'rude', 0), (3, 0, 'unban', 1, 0, '', 'x', 0),
			(4, 0, 'hide', 1, 1, '', 'x', 0), (5, 0, 'hide', 1, 2, '', 'x', 0), (5, 0, 'hide', 1, 3, '', 'x', 0)`)
		d := open(t, options)
		if batch := must(d.Log(ctx, LogFilter{With: 5})); len(batch) != 2 || batch[0].Run != 3 {
			t.Errorf("the batch is %+v", batch)
		}
		must(d.Undo(ctx, undoing(3)))
		if ann := must(d.Players(ctx, PlayerFilter{ID: 1}))[0]; ann.BanReason != "rude" {
			t.Errorf("ann is %+v", ann)
		}
		must(d.Undo(ctx, undoing(2)))
		_, err := d.Undo(ctx, undoing(1))
		wantError(t, err, "the log does not hold")
	})
}

func TestLinksAreCopiedToPostgres(t *testing.T) {
	ctx, target, source := t.Context(), postgresOptions(t), open(t, sqliteOptions(t))
	must(source.Moderate(ctx, Act{At: noon, Action: ActionBlock, Subject: "192.0.2.0/24", Reason: "farm"}))
	must(source.Undo(ctx, undoing(1)))
	ok(t, source.CopyTo(ctx, target.URL, func(Progress) {}))
	_, err := open(t, target).Undo(ctx, undoing(1))
	wantError(t, err, "already undone by entry 2")
}

func TestUndoingAnUnlockBringsBackTheReasonOfTheLock(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx := t.Context()
		save(t, d, "ann", 1)
		for _, act := range []Act{
			{Action: ActionRename, NewName: "first", Reason: "rude"}, {Action: ActionUnlock, Reason: "sorry"},
			{Action: ActionRename, NewName: "second", Reason: "rude again"}, {Action: ActionUnlock},
		} {
			act.At, act.Player = noon, 1
			must(d.Moderate(ctx, act))
		}
		must(d.Undo(ctx, undoing(4)))
		if ann := must(d.Identify(ctx, keyOf("ann"))); !ann.NameLocked || ann.NameReason != "rude again" {
			t.Errorf("ann is %+v", ann)
		}
	})
}

func TestTheUpgradeTakesMatchesAndAppealsOutOfSubjects(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func(testing.TB) Options) {
		options := fresh(t)
		inFormat(t, 10, options, `INSERT INTO log (at, actor_id, action, player_id, run_id, subject, reason, until) VALUES
			(1, 0, 'dismiss', 0, 0, 'match 17', '', 0), (2, 0, 'void', 0, 0, 'match 18', 'x', 0),
			(3, 0, 'answer', 1, 0, 'appeal 3', 'no', 0), (4, 0, 'answer', 1, 0, '', 'no', 0),
			(5, 0, 'contest', 0, 0, 'match-19', 'x', 0)`)
		var got []Act
		for _, e := range must(open(t, options).Log(t.Context(), LogFilter{})) {
			got = append(got, Act{Match: e.Match, Appeal: e.Appeal, Subject: e.Subject})
		}
		want := []Act{{Subject: "match-19"}, {}, {Appeal: 3}, {Match: 18}, {Match: 17}}
		if !slices.Equal(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}
