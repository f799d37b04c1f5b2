package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/resume"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/db"
)

const lookupTimeout = 3 * time.Second

// Enter begins a visit, unless the actor is banned. If the database is down,
// they may play, and are checked when it is back.
func (s *Service) Enter(ctx context.Context, actor identity.Actor, c presence.Connection) (*presence.Visit, error) {
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	enforced := s.enforced.Load()
	me, lookupErr := s.Access.Self(ctx, actor)
	if err := access.CheckNotBanned(me); err != nil {
		s.metrics.Refused(metrics.Banned)
		return nil, err
	}
	if me.Guest {
		me.Name = fmt.Sprint("guest-", 100_000+rand.IntN(900_000))
	}
	v := s.Roster.Add(actor, me, c)
	offer, offerErr := s.offer(ctx, me)
	v.SetOffer(offer)
	if lookupErr != nil || offerErr != nil || enforced != s.enforced.Load() {
		v.Unchecked.Store(true)
	}
	return v, nil
}

// refreshVisits brings the visits of some keys up to date.
func (s *Service) refreshVisits(ctx context.Context, keys ...db.Fingerprint) {
	if len(keys) == 0 {
		return
	}
	for _, v := range s.Roster.Visits() {
		if slices.Contains(keys, v.Actor.Key) {
			s.check(ctx, v)
		}
	}
}

// check looks a visitor up again, and ends the visit if they may no longer be here.
func (s *Service) check(ctx context.Context, v *presence.Visit) {
	me, err := s.Access.Self(ctx, v.Actor)
	if errors.Is(err, db.ErrForgotten) {
		v.Eject(identity.ErrForgotten)
	}
	var offer *resume.Offer
	if err == nil {
		offer, err = s.offer(ctx, me)
	}
	v.Unchecked.Store(err != nil)
	if err != nil {
		return
	}
	if why := cmp.Or(access.CheckNotBanned(me), s.Access.CheckAddress(ctx, v.Actor)); why != nil {
		v.Remove(why)
	}
	if !me.Guest { // a guest keeps the name that they were given
		v.SetOffer(offer)
		v.SetSelf(me)
	}
}

// admit is who to store a visitor's work as.
func (s *Service) admit(ctx context.Context, actor identity.Actor) (db.Identity, error) {
	me, err := s.Access.Self(ctx, actor)
	if err != nil {
		return db.Identity{}, err
	}
	return s.Access.Identity(actor), s.Access.CheckNewPlayerLimit(me, actor)
}
