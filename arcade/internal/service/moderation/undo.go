package moderation

import (
	"context"
	"errors"
	"time"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/db"
)

// Undo takes back the whole action of a log entry, for an actor who could have done it. It returns the new entries.
func (s *Service) Undo(ctx context.Context, actor identity.Actor, id db.LogID, reason string) ([]LogEntry, error) {
	me, err := s.guard.RequireModerator(ctx, actor)
	if err != nil {
		return nil, err
	}
	if reason, err = access.CheckReason(reason); err != nil {
		return nil, err
	}
	entries, err := s.db.Log(ctx, db.LogFilter{With: id})
	if err != nil {
		return nil, err
	}
	if id == 0 || len(entries) == 0 {
		return nil, refusal.New(refusal.NotFound, "there is no log entry %d", id).WithAdvice("`admin log` shows their IDs")
	}
	// The log lists the newest first, and an action goes by its oldest entry.
	done := action.Named(entries[len(entries)-1].Action)
	if done.Name.Opposite() == "" {
		return nil, refusal.New(refusal.Conflict, "entry %d cannot be undone, as %s has no opposite", id, done.Name)
	}
	if err := checkMayDo(me, done); err != nil {
		return nil, err
	}
	targets := convert(entries, func(e db.LogEntry) db.Act {
		e.NewName = e.OldName // This is the name that a refusal says is taken.
		return e.Act
	})
	logged, err := s.commit(ctx, me, targets, func(moderator db.PlayerID) ([]db.LogEntry, error) {
		act := db.Act{At: time.Now(), Actor: moderator, Reason: reason}
		return s.db.Undo(ctx, db.UndoRequest{Entry: id, Act: act})
	})
	if stale, ok := errors.AsType[*db.StaleError](err); ok {
		e := Describe(stale.Entry)
		return nil, refusal.New(refusal.Conflict,
			"entry %d (%s %s) %s, so nothing was changed", e.ID, e.Action, e.Target, stale.Why)
	}
	return logged, err
}
