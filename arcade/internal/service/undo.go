package service

import (
	"context"
	"errors"
	"time"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// Undo takes back the whole action of a log entry, for an actor who could have done it. It returns the new entries.
func (s *Service) Undo(ctx context.Context, actor identity.Actor, id db.LogID, reason string) ([]LogEntry, error) {
	me, err := s.staff(ctx, actor)
	if err != nil {
		return nil, err
	}
	if reason, err = checkText(reason, "reason"); err != nil {
		return nil, err
	}
	entries, err := s.db.Log(ctx, db.LogFilter{With: id})
	if err != nil {
		return nil, err
	} else if id == 0 || len(entries) == 0 {
		return nil, refusal.New(refusal.NotFound, "there is no log entry %d", id).
			WithAdvice("`admin log` shows their IDs")
	}
	done := action.Named(entries[len(entries)-1].Action)
	if done.Opposite == "" {
		return nil, refusal.New(refusal.Conflict, "entry %d cannot be undone, as %s has no opposite", id, done.Name)
	} else if err := checkMayDo(me, done); err != nil {
		return nil, err
	}
	targets, err := s.targetsNow(ctx, entries)
	if err != nil {
		return nil, err
	}
	logged, err := s.carryOut(ctx, me, targets, func(signer db.PlayerID) ([]db.LogEntry, error) {
		back := db.Act{At: time.Now(), Actor: signer, Reason: reason}
		return s.db.Undo(ctx, db.Undoing{Entry: id, Act: back, Reverse: reverse})
	})
	if stale, ok := errors.AsType[*db.StaleError](err); ok {
		e := describe(stale.Entry)
		return nil, refusal.New(refusal.Conflict,
			"entry %d (%s %s) %s, so nothing was changed", e.ID, e.Action, e.Target, stale.Why)
	}
	return logged, err
}

func reverse(name db.Action) (opposite, imposing db.Action) {
	done := action.Named(name)
	for _, a := range []action.Action{done, action.Named(done.Opposite)} {
		if a.Imposes {
			return done.Opposite, a.Name
		}
	}
	return done.Opposite, ""
}

// targetsNow returns what undoing the entries would touch. A run may have a new owner, or none if it was erased.
func (s *Service) targetsNow(ctx context.Context, entries []db.LogEntry) ([]db.Act, error) {
	acts := make([]db.Act, len(entries))
	for i, e := range entries {
		acts[i] = (db.Act{Action: e.Action, Subject: e.Subject, NewName: e.OldName})
		if e.Run == 0 {
			acts[i].Player = e.Player
		} else if runs, err := s.db.Runs(ctx, db.RunFilter{ID: e.Run}); err != nil {
			return nil, err
		} else if len(runs) > 0 {
			acts[i].Player = runs[0].PlayerID
		}
	}
	return acts, nil
}
