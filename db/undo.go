package db

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
)

// Undoing asks for an action to be taken back.
type Undoing struct {
	// Entry is any of the action's entries.
	Entry LogID
	// Act says who does it, when and why. Its actions and targets come from the log.
	Act
	// Reverse returns an action's opposite, and whichever of the two leaves a reason with its target, if either does.
	Reverse func(Action) (opposite, imposing Action)
}

// StaleError means that too much has changed for an entry to be undone.
type StaleError struct {
	Entry LogEntry
	// Why reads on from the entry's name, as in "has run out".
	Why string
}

func (e *StaleError) Error() string { return fmt.Sprintf("entry %d %s", e.Entry.ID, e.Why) }

func stale(e LogEntry, format string, args ...any) error {
	return &StaleError{e, fmt.Sprintf(format, args...)}
}

// Undo puts back what an action replaced, wholly or not at all, and returns the log's new entries.
// Runs that have been erased since are left out, and so is whatever of a sweep has been overtaken.
// An entry that does not exist is [ErrNotFound].
func (d *DB) Undo(ctx context.Context, u Undoing) (logged []LogEntry, err error) {
	err = d.write(ctx, func(t txn) error {
		entries, err := t.log(LogFilter{With: u.Entry})
		if err != nil || u.Entry == 0 || len(entries) == 0 {
			return cmp.Or(err, ErrNotFound)
		}
		var steps []step
		for _, entry := range slices.Backward(entries) {
			if opposite, _ := u.Reverse(entry.Action); opposite == "" { // an answer stands, even if what it lifted comes back
				continue
			}
			back, err := t.stepBack(entry, u)
			_, overtaken := errors.AsType[*StaleError](err)
			leftOut := errors.Is(err, errErased) || overtaken && len(steps) > 0 && steps[0].logged.Action.isSweep()
			if err == nil {
				steps = append(steps, back)
			} else if !leftOut {
				return err
			}
		}
		if len(steps) == 0 {
			return stale(entries[len(entries)-1], "is about a player who has been forgotten, or has joined another")
		}
		if err := t.reopenAppeals(entries[len(entries)-1].ID, entries[0].ID); err != nil {
			return err
		}
		logged, err = t.enact(steps)
		return err
	})
	return logged, err
}

func (a Action) isSweep() bool { return a == ActionSweep || a == ActionUnsweep }

var errErased = errors.New("the target is erased")

func (t txn) stepBack(e LogEntry, u Undoing) (step, error) {
	var imposing Action
	u.Action, imposing = u.Reverse(e.Action)
	earlier, err := t.replacedBy(e, u.Action)
	if err != nil {
		return step{}, err
	}
	u.Run, u.Subject = e.Run, e.Subject
	if u.Player, err = t.playerNow(e, imposing != ""); err != nil {
		return step{}, err
	}
	back := step{logged: u.Act, applied: u.Act, undoes: e.ID}
	switch {
	case imposing != "":
		return back.imposing(e, earlier, imposing)
	case e.Run != 0:
		back.review, err = t.reviewBefore(e)
	case e.Action == ActionRename && e.PlayerName != e.NewName:
		err = stale(e, "is overtaken: the player has had another name since")
	case e.Action == ActionRename:
		back.applied.NewName = e.OldName
		back.applied.Reason, err = t.lockBefore(e)
	case e.Action == ActionSet || e.Action == ActionUnlock:
		back.applied.Reason = earlier.Reason
	}
	return back, err
}

// replacedBy returns the act whose effect e replaced, if the log has one, or why e is not the one in effect.
func (t txn) replacedBy(e LogEntry, opposite Action) (Act, error) {
	target, args := `l.player_id = $3 AND l.subject = $4`, []any{e.Action, opposite, e.Player, e.Subject}
	if e.Run != 0 {
		target, args = `l.run_id IN `+partsOf("$3"), []any{e.Action, opposite, e.Run}
	}
	query := selectLog + ` WHERE l.action IN ($1, $2) AND ` + target + ` ORDER BY l.id DESC`
	history, err := all(t, logColumns, query, args...)
	if err != nil {
		return Act{}, err
	}
	if i := slices.IndexFunc(history, func(later LogEntry) bool { return later.Undoes == e.ID }); i >= 0 {
		return Act{}, stale(e, "was already undone by entry %d", history[i].ID)
	}
	if latest := inEffect(history, e.ID); latest.ID != e.ID && !e.Action.isSweep() {
		return Act{}, stale(e, "was overtaken by entry %d (%s)", latest.ID, latest.Action)
	}
	before := slices.DeleteFunc(history, func(other LogEntry) bool { return other.ID >= e.ID })
	return inEffect(before, 0).Act, nil
}

// inEffect returns the latest entry that stands, of a history that is newest first. An undo takes the history back
// to before the entry that it undid, so it is passed over unless it is the one wanted, or stands in place of that.
func inEffect(history []LogEntry, wanted LogID) LogEntry {
	for len(history) > 0 {
		latest := history[0]
		if latest.Undoes == 0 || latest.ID == wanted || latest.Undoes < wanted {
			return latest
		}
		for len(history) > 0 && history[0].ID >= latest.Undoes {
			history = history[1:]
		}
	}
	return LogEntry{}
}

// playerNow returns whom an entry is about by now. A forgotten player is there only while kept for a sanction.
func (t txn) playerNow(e LogEntry, sanction bool) (id PlayerID, err error) {
	switch {
	case e.Run != 0:
		id, err = one(t, single[PlayerID], `SELECT player_id FROM runs WHERE id = $1`, e.Run)
	case e.Player != 0:
		id, err = one(t, single[PlayerID], `SELECT id FROM players
			WHERE id = $1 AND (name IS NOT NULL OR $2 AND `+isSanctioned+`)`, e.Player, sanction)
	}
	if errors.Is(err, ErrNotFound) {
		err = errErased
	}
	return id, err
}

// imposing brings back an earlier reason and end, if they would still be in force.
func (s step) imposing(e LogEntry, earlier Act, imposing Action) (step, error) {
	now := s.logged.At
	switch {
	case earlier.Action == imposing && !Ended(earlier.Until, now):
		s.logged.Action, s.logged.Until = imposing, earlier.Until
		s.applied = s.logged
		s.applied.Reason, s.applied.At = earlier.Reason, earlier.At
	case e.Action == imposing && Ended(e.Until, now):
		return s, stale(e, "has run out")
	case e.Action == imposing:
	case earlier.Action == imposing:
		return s, stale(e, "lifted what would have run out by now")
	default:
		return s, stale(e, "lifted what the log does not hold")
	}
	return s, nil
}

// reviewBefore is empty for an entry without links. No undo takes a later report out of the queue, or its verdict.
func (t txn) reviewBefore(e LogEntry) (string, error) {
	reported, err := one(t, single[bool], `SELECT EXISTS (SELECT 1 FROM log l JOIN runs r ON r.id = l.run_id
		JOIN reports x ON x.run_id = r.id WHERE l.id = $1 AND r.review = 'queued' AND (x.at > l.at OR $2))`,
		e.ID, e.Action == ActionApprove)
	if err != nil {
		return "", err
	} else if reported {
		return "", stale(e, "is overtaken: the run has been reported since")
	}
	return one(t, single[string], `SELECT COALESCE(MAX(was_review), '') FROM log_links WHERE log_id = $1`, e.ID)
}
