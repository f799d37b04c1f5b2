package service

import (
	"cmp"
	"context"
	"errors"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/resume"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/db"
)

// offer is what a visitor's menu should put first, if anything.
func (s *Service) offer(ctx context.Context, me identity.Self) (*resume.Offer, error) {
	if me.Guest {
		return nil, nil
	}
	return s.keeper.Offer(ctx, me.Fingerprint, me.ID)
}

// FindResumable returns what to give [Service.Resume] for the actor's run with that ID, or for 0 their latest.
// It takes nothing from any window.
func (s *Service) FindResumable(ctx context.Context, actor identity.Actor, id db.RunID) (db.RunToken, error) {
	if actor.Key == "" {
		return "", refusal.New(refusal.Denied, "a guest's run is not kept").WithAdvice(identity.GuestAdvice)
	}
	me, err := s.Access.Self(ctx, actor)
	if err = cmp.Or(err, access.CheckNotBanned(me)); err != nil {
		return "", err
	}
	token, err := s.keeper.Find(ctx, actor.Key, id)
	if errors.Is(err, db.ErrNotFound) {
		return "", runs.NotYours(id)
	}
	return token, err
}

// Resume gives a visitor a run that was found or offered.
func (s *Service) Resume(ctx context.Context, v *presence.Visit, token db.RunToken) error {
	taken, err := s.keeper.Take(ctx, v.Window(), token)
	if err != nil {
		s.check(ctx, v) // their menu may have offered it
		return err
	}
	v.Give(taken)
	return nil
}

// followLeases gives up the runs that are wanted elsewhere, and renews the offers in menus.
func (p *poller) followLeases(ctx context.Context) error {
	keys, err := p.keeper.FollowLeases(ctx, p.pulse.Revision)
	p.refreshVisits(ctx, keys...)
	return err
}
