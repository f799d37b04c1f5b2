package service

import (
	"context"
	"errors"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

func (s *Service) checkName(ctx context.Context, name string) error {
	settings, err := s.readSettings(ctx)
	if err != nil {
		return err
	}
	return names.Check(name, settings.BlockedWords)
}

func explainTaken(err error, name string) error {
	if errors.Is(err, db.ErrNameTaken) {
		return refusal.New(refusal.Conflict,
			"the name %s is taken, looks like one that is, or was removed by a moderator", name).
			WithAdvice("choose another")
	}
	return err
}

// Rename gives the actor a new name.
func (s *Service) Rename(ctx context.Context, actor identity.Actor, name string) error {
	if err := s.checkName(ctx, name); err != nil {
		return err
	}
	who, err := s.enrolling(ctx, actor)
	if err != nil {
		return err
	}
	defer s.refreshVisits(ctx, actor.Key)
	if err = s.db.Rename(ctx, who, name); errors.Is(err, db.ErrNameLocked) {
		me, _ := s.Self(ctx, actor) // without it, the refusal lacks only its reason
		if me.OffBoards() {         // which would be shown in its place
			me.Sanctions, me.Appeal = identity.Sanctions{NameLocked: me.NameLocked}, nil
		}
		return refusal.New(refusal.Denied, "only a moderator can unlock your name. You are %s", me.Standing())
	}
	return explainTaken(err, name)
}
