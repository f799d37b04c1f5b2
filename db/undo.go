package db

import (
	"context"
	"errors"
	"fmt"
	"math"
)

// UndoRequest asks for an action to be taken back.
type UndoRequest struct {
	// Entry is any of the action's entries.
	Entry LogID
	// Act says who does it, when and why. Its actions and targets come from the log.
	Act
}

// StaleError means that too much has changed for an entry to be undone.
type StaleError struct {
	Entry LogEntry
	// Why completes a sentence that begins with the entry, as in "has run out".
	Why string
}

func (e *StaleError) Error() string { return fmt.Sprintf("entry %d %s", e.Entry.ID, e.Why) }

func (e LogEntry) stale(format string, args ...any) error {
	return &StaleError{e, fmt.Sprintf(format, args...)}
}

var errErased = errors.New("the target is erased")

// Undo puts back what an action replaced, wholly or not at all, and returns the log's new entries. It skips runs that
// have been erased since, and the entries of a sweep that later actions have overtaken. It returns [ErrNotFound] for an
// entry that does not exist.
func (d *DB) Undo(ctx context.Context, u UndoRequest) (logged []LogEntry, err error) {
	err = d.write(ctx, func(t txn) error {
		entries, err := t.entriesToUndo(u.Entry)
		if err != nil {
			return err
		}
		steps, err := u.steps(entries)
		if err != nil {
			return err
		}
		if err := t.reopenAppeals(entries[0].ID, entries[len(entries)-1].ID); err != nil {
			return err
		}
		logged, err = t.logAndApply(steps)
		return err
	})
	return logged, err
}

func (a Action) isSweep() bool { return a == ActionSweep || a == ActionUnsweep }

// steps returns the steps that take an action's entries back.
func (u UndoRequest) steps(entries []pastEntry) ([]step, error) {
	var steps []step
	for _, e := range entries {
		if e.Action.Opposite() == "" { // An answer to an appeal stays, even if the sanction comes back.
			continue
		}
		back, err := u.stepBack(e)
		_, isStale := errors.AsType[*StaleError](err)
		underSweep := len(steps) > 0 && steps[0].logged.Action.isSweep()
		if errors.Is(err, errErased) || isStale && underSweep {
			continue
		}
		if err != nil {
			return nil, err
		}
		steps = append(steps, back)
	}
	if len(steps) == 0 {
		return nil, entries[0].stale("is about a player who has been forgotten, or has joined another")
	}
	return steps, nil
}

func (u UndoRequest) stepBack(e pastEntry) (step, error) {
	if err := e.checkInEffect(); err != nil {
		return step{}, err
	}
	pair := e.Action.pair()
	// A forgotten player's row is kept for as long as a sanction is, so the sanction can still be undone.
	present := e.named || pair.imposes && e.sanctioned
	runErased := e.Run != 0 && e.owner == 0
	playerErased := e.Run == 0 && e.Player != 0 && !present
	if runErased || playerErased {
		return step{}, errErased
	}
	act := u.Act
	act.Action = e.Action.Opposite()
	act.Player = e.owner
	act.Run = e.Run
	act.Match = e.Match
	act.Group = e.Group
	act.Subject = e.Subject
	back := step{logged: act, applied: act, undoes: e.ID}
	switch {
	case pair.imposes:
		return back.imposing(e, pair.action)
	case e.Run != 0 && e.reported:
		return step{}, e.stale("is overtaken: the run has been reported since")
	case e.Run != 0:
		back.review = e.wasReview
	case e.Action == ActionRename && e.PlayerName != e.NewName:
		return step{}, e.stale("is overtaken: the player has had another name since")
	case e.Action == ActionRename:
		back.applied.NewName = e.OldName
		back.applied.Reason = e.nameLock
	case e.Action == ActionSet, e.Action == ActionUnlock && e.replaced.Action == ActionLock:
		back.applied.Reason = e.replaced.Reason
	case e.Action == ActionUnlock:
		// A rename locked the name. Locking it with no reason keeps the rename's, which is still in the player's row.
		back.applied.Reason = ""
	}
	return back, nil
}

// checkInEffect refuses an entry that was undone, or that a later entry of its topic still overrides.
func (e pastEntry) checkInEffect() error {
	for _, later := range e.later {
		if later.undoes == e.ID {
			return e.stale("was already undone by entry %d", later.id)
		}
	}
	if e.Action.isSweep() { // Sweeps of one range take different players, so none overtakes another.
		return nil
	}
	// The undo of a later entry cancels that entry and all that came between the two.
	cancelledFrom := LogID(math.MaxInt64)
	for _, later := range e.later {
		if later.id >= cancelledFrom {
			continue
		}
		// An entry overtakes e unless it is the undo of another that came after e. One that is no undo has 0 here.
		if later.undoes < e.ID {
			return e.stale("was overtaken by entry %d (%s)", later.id, later.action)
		}
		cancelledFrom = later.undoes
	}
	return nil
}

// imposing completes the undo of an action that imposes or lifts something, such as a ban. It brings back the reason
// and the end that the entry replaced, if they would still be in force.
func (s step) imposing(e pastEntry, imposing Action) (step, error) {
	now := s.logged.At
	switch {
	case e.replaced.Action == imposing && !RanOut(e.replaced.Until, now):
		s.logged.Action = imposing
		s.logged.Until = e.replaced.Until
		s.applied = s.logged
		s.applied.Reason = e.replaced.Reason
		s.applied.At = e.replaced.At
		return s, nil
	case e.Action == imposing && RanOut(e.Until, now):
		return s, e.stale("has run out")
	case e.Action == imposing:
		return s, nil
	case e.replaced.Action == imposing:
		return s, e.stale("lifted what would have run out by now")
	default:
		return s, e.stale("lifted what the log does not hold")
	}
}
