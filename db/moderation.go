package db

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// Action is a thing that a moderator does.
type Action string

// The actions, by the names that the log holds.
const (
	ActionHide       Action = "hide"
	ActionRestore    Action = "restore"
	ActionApprove    Action = "approve"
	ActionReopen     Action = "reopen"
	ActionBan        Action = "ban"
	ActionUnban      Action = "unban"
	ActionRestrict   Action = "restrict"
	ActionUnrestrict Action = "unrestrict"
	ActionRename     Action = "rename"
	ActionGrant      Action = "grant"
	ActionRevoke     Action = "revoke"
	ActionKick       Action = "kick"
	ActionBlock      Action = "block"
	ActionUnblock    Action = "unblock"
	ActionAnnounce   Action = "announce"
	ActionAdmit      Action = "admit"
	ActionHold       Action = "hold"
	ActionLock       Action = "lock"
	ActionUnlock     Action = "unlock"
	ActionAnswer     Action = "answer"
	ActionSet        Action = "set"
	ActionExport     Action = "export"
	ActionForget     Action = "forget"
	// The next seven actions have a contest's name as their subject.
	ActionContest       Action = "contest"
	ActionEditContest   Action = "edit-contest"
	ActionEndContest    Action = "end-contest"
	ActionCancelContest Action = "cancel-contest"
	ActionFinal         Action = "final"
	ActionStartFinal    Action = "start-final"
	ActionEndFinal      Action = "end-final"
	// The next three actions are verdicts on a match.
	ActionDismiss Action = "dismiss"
	ActionVoid    Action = "void"
	ActionUnvoid  Action = "unvoid"
	// The next three actions are on a group, and have its name as their subject.
	ActionRenameGroup Action = "rename-group"
	ActionCloseGroup  Action = "close-group"
	ActionReopenGroup Action = "reopen-group"
	// A sweep's log entry changes nothing itself. The entries of its restrictions and its block follow it.
	ActionSweep   Action = "sweep"
	ActionUnsweep Action = "unsweep"
)

// Act is one action, as it is carried out and logged.
type Act struct {
	At time.Time
	// Actor is 0 for the operator.
	Actor  PlayerID
	Action Action
	// Player is the player who is acted on, or who owns the run.
	Player PlayerID
	Run    RunID
	Match  MatchID
	Appeal AppealID
	Group  GroupID
	// Subject is an address range, or the name of a [Setting], a contest, a group or a kicked guest.
	Subject string
	// Reason must not be empty for a hide, a ban or a restriction. For an
	// announcement or an answer it is the text, and for a setting the value.
	Reason string
	// Until ends a ban, a restriction or a block. Zero means never.
	Until   time.Time
	NewName string
}

// Game returns the run or the match that is acted on, if any.
func (a Act) Game() GameID { return GameID{Run: a.Run, Match: a.Match} }

// NoChangeError means that things already are as an act would make them.
type NoChangeError struct{ Act Act }

func (e *NoChangeError) Error() string { return fmt.Sprintf("%s changes nothing", e.Act.Action) }

// Moderate carries out acts and logs them: all of them, or none. It returns the new log entries in order. [DB.Undo]
// treats those entries as one action.
func (d *DB) Moderate(ctx context.Context, acts ...Act) (logged []LogEntry, err error) {
	steps := make([]step, len(acts))
	for i, act := range acts {
		steps[i] = step{logged: act, applied: act}
	}
	write := d.write
	if slices.ContainsFunc(acts, func(a Act) bool { return a.Action == ActionForget }) {
		write = d.purge
	}
	err = write(ctx, func(t txn) error {
		logged, err = t.logAndApply(steps)
		return err
	})
	return logged, err
}

// step is an act as it is logged and as it is applied. The two differ for an undo, which is logged with the moderator's
// reason, but applies the reason that it brings back.
type step struct {
	logged, applied Act
	undoes          LogID
	// review, unless empty, is what the run's review goes back to.
	review string
}

// alike reports whether two steps apply the same act, apart from the player that it is done to.
func (s step) alike(other step) bool {
	other.applied.Player = s.applied.Player
	return s.applied == other.applied
}

func (t txn) logAndApply(steps []step) ([]LogEntry, error) {
	if len(steps) == 0 {
		return nil, nil
	}
	entries, err := t.appendLog(steps)
	if err != nil {
		return nil, err
	}
	for done := 0; done < len(steps); {
		n, err := t.applyFirst(steps[done:], entries[done])
		if err != nil {
			return nil, err
		}
		done += n
	}
	if err := t.rerank(playersOf(steps)...); err != nil {
		return nil, err
	}
	return all(t, logColumns, selectLog+` WHERE l.id >= $1 ORDER BY l.id`, entries[0])
}

func playersOf(steps []step) (players []PlayerID) {
	for _, s := range steps {
		if s.applied.Player != 0 {
			players = append(players, s.applied.Player)
		}
	}
	return players
}

// applyFirst applies the first step, and any steps after it that fit in the same statement. It returns their number.
func (t txn) applyFirst(steps []step, entry LogID) (int, error) {
	first := steps[0]
	if first.review != "" {
		return 1, t.exec(`UPDATE runs SET review = $2 WHERE id = $1`, first.applied.Run, first.review)
	}
	update, isUpdate := playerUpdateFor(first.applied)
	if !isUpdate {
		return 1, t.apply(first.applied, entry)
	}
	n := 1
	for n < len(steps) && first.alike(steps[n]) {
		n++
	}
	return n, t.updatePlayers(first.applied, update, playersOf(steps[:n]))
}

// renameFor gives a player the name that a moderator chose, and locks it. An act without a reason, which only an undo
// makes, unlocks the name instead.
func (t txn) renameFor(a Act, entry LogID) error {
	err := t.change(&NoChangeError{a}, `INSERT INTO renames (log_id, player_id, old_name, new_name, old_lock)
		SELECT $1, id, name, CAST($3 AS TEXT), `+nameLock+` FROM players WHERE id = $2 AND name <> $3`,
		entry, a.Player, a.NewName)
	if err != nil {
		return err
	}
	err = t.exec(`UPDATE players SET name_locked = $2, name_reason = $3 WHERE id = $1`, a.Player, a.Reason != "", a.Reason)
	if err != nil {
		return err
	}
	return t.rename(a.Player, a.NewName)
}

func (t txn) apply(a Act, entry LogID) error {
	change := func(query string, args ...any) error { return t.change(&NoChangeError{a}, query, args...) }
	wholeRun := `id IN ` + partsOf("$1")
	switch a.Action {
	case ActionHide:
		return change(`UPDATE runs SET hidden_for = $2 WHERE `+wholeRun+` AND hidden_for = ''`, a.Run, a.Reason)
	case ActionRestore:
		return change(`UPDATE runs SET hidden_for = '' WHERE `+wholeRun+` AND hidden_for <> ''`, a.Run)
	case ActionApprove:
		return change(`UPDATE runs SET review = 'approved' WHERE `+wholeRun+` AND id <= $1 AND review <> 'approved'`, a.Run)
	case ActionReopen:
		return change(`UPDATE runs SET review = 'queued' WHERE id = $1 AND review <> 'queued'`, a.Run)
	case ActionRename:
		return t.renameFor(a, entry)
	case ActionAnswer:
		return change(`UPDATE appeals SET answer = $2 WHERE player_id = $1 AND answer = '' AND id = $3`,
			a.Player, a.Reason, a.Appeal)
	case ActionSet:
		return t.exec(`INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2`,
			a.Subject, a.Reason)
	case ActionForget:
		return t.forget(a.Player, a.At)
	case ActionBlock:
		return change(`INSERT INTO blocks (cidr, reason, at, until) VALUES ($1, $2, $3, $4)
			ON CONFLICT (cidr) DO UPDATE SET reason = $2, at = $3, until = $4 WHERE blocks.until <> $4`,
			a.Subject, a.Reason, millis(a.At), millis(a.Until))
	case ActionUnblock:
		return change(`DELETE FROM blocks WHERE cidr = $1`, a.Subject)
	case ActionEndContest:
		return t.endContest(a)
	case ActionCancelContest:
		return t.cancelContest(a)
	case ActionRenameGroup:
		return t.renameGroup(a)
	case ActionCloseGroup:
		return t.setGroupClosed(a, a.Reason)
	case ActionReopenGroup:
		return t.setGroupClosed(a, "")
	case ActionDismiss:
		return t.dismiss(a)
	case ActionVoid, ActionUnvoid:
		return t.void(a)
	case ActionContest, ActionEditContest, ActionKick, ActionAnnounce, ActionExport, ActionSweep, ActionUnsweep,
		ActionFinal, ActionStartFinal, ActionEndFinal:
		return nil // the log entry is all there is, and servers act on that
	default:
		return fmt.Errorf("unknown action %q", a.Action)
	}
}
