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
		known, err := t.dossiersFor(entries)
		if err != nil {
			return err
		}
		var steps []step
		for _, entry := range slices.Backward(entries) {
			if opposite, _ := u.Reverse(entry.Action); opposite == "" { // an answer stands, even if what it lifted comes back
				continue
			}
			back, err := t.stepBack(entry, known[entry.Player], u)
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

// dossier is a player as they are now, with what was done to them but not to their runs, newest first.
type dossier struct {
	player  Player
	history []LogEntry
}

// dossiersFor looks up the players of all the entries together, as a sweep has thousands.
func (t txn) dossiersFor(entries []LogEntry) (map[PlayerID]dossier, error) {
	var ids []PlayerID
	for _, e := range entries {
		if e.isOnPlayer() {
			ids = append(ids, e.Player)
		}
	}
	players, err := all(t, playerColumns, selectPlayer+` WHERE id IN `+playerList, idsOf(ids))
	if err != nil {
		return nil, err
	}
	// Adding 0 keeps the planner to the index by player.
	history, err := all(t, logColumns,
		selectLog+` WHERE l.player_id IN `+playerList+` AND l.run_id + 0 = 0 ORDER BY l.id + 0 DESC`, idsOf(ids))
	dossiers := map[PlayerID]dossier{}
	for _, player := range players {
		dossiers[player.ID] = dossier{player: player}
	}
	for _, e := range history {
		d := dossiers[e.Player]
		d.history = append(d.history, e)
		dossiers[e.Player] = d
	}
	return dossiers, err
}

func (e LogEntry) isOnPlayer() bool { return e.Player != 0 && e.Run == 0 }

// historyOf lists the entries that did an entry's action or its opposite to the same target, newest first.
func (t txn) historyOf(e LogEntry, opposite Action, about dossier) ([]LogEntry, error) {
	if e.isOnPlayer() {
		unrelated := func(other LogEntry) bool { return other.Action != e.Action && other.Action != opposite }
		return slices.DeleteFunc(slices.Clone(about.history), unrelated), nil
	}
	var f filter
	among(&f, `l.action`, []Action{e.Action, opposite})
	if e.Run != 0 {
		match(&f, `l.run_id IN `+partsOf("?"), e.Run)
	} else {
		f.require(`l.player_id = 0 AND l.subject = ` + f.slot(e.Subject))
	}
	return all(t, logColumns, selectLog+f.clause("l.id DESC", 0), f.args...)
}

func (t txn) stepBack(e LogEntry, about dossier, u Undoing) (step, error) {
	var imposing Action
	u.Action, imposing = u.Reverse(e.Action)
	history, err := t.historyOf(e, u.Action, about)
	if err != nil {
		return step{}, err
	}
	earlier, err := replacedBy(e, history)
	if err != nil {
		return step{}, err
	}
	u.Run, u.Subject = e.Run, e.Subject
	if u.Player, err = t.playerNow(e, about.player, imposing != ""); err != nil {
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
func replacedBy(e LogEntry, history []LogEntry) (Act, error) {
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
func (t txn) playerNow(e LogEntry, player Player, sanction bool) (PlayerID, error) {
	if e.Run != 0 {
		owner, err := one(t, single[PlayerID], `SELECT player_id FROM runs WHERE id = $1`, e.Run)
		if errors.Is(err, ErrNotFound) {
			err = errErased
		}
		return owner, err
	}
	present := player.Name != "" || sanction && player.sanctioned()
	if e.Player != 0 && !present {
		return 0, errErased
	}
	return e.Player, nil
}

// imposing brings back an earlier reason and end, if they would still be in force.
func (s step) imposing(e LogEntry, earlier Act, imposing Action) (step, error) {
	now := s.logged.At
	switch {
	case earlier.Action == imposing && !RanOut(earlier.Until, now):
		s.logged.Action, s.logged.Until = imposing, earlier.Until
		s.applied = s.logged
		s.applied.Reason, s.applied.At = earlier.Reason, earlier.At
	case e.Action == imposing && RanOut(e.Until, now):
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
