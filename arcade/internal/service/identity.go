package service

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/adminkeys"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// Self looks the actor up afresh, so a role that was revoked is gone at once.
// With an error, it still returns what is known without the database.
func (s *Service) Self(ctx context.Context, actor identity.Actor) (identity.Self, error) {
	me := identity.Self{Name: "guest", Fingerprint: actor.Key, Role: identity.Player, Settings: identity.DefaultSettings()}
	switch {
	case actor.IsOperator():
		me.Name, me.Role = "operator", identity.Admin
		return me, nil
	case actor.Key == "":
		me.Guest = true
		return me, nil
	}
	who := s.identify(actor)
	player, err := s.db.Identify(ctx, who)
	if err != nil {
		player = db.Player{Name: who.Names[0]}
	}
	me = selfOf(player)
	me.Fingerprint, me.Role = actor.Key, roleOf(s.IsAdmin(actor), player.Moderator && !me.IsBanned())
	if err == nil {
		err = s.addRecourse(ctx, &me)
	}
	return me, err
}

func selfOf(p db.Player) identity.Self {
	me := identity.Self{ID: p.ID, Name: p.Name, Sanctions: identity.SanctionsOf(p), Settings: identity.DefaultSettings(),
		Longest: p.Longest}
	_ = json.Unmarshal([]byte(p.Settings), &me.Settings) // none stored leaves the defaults
	return me
}

// IsAdmin reports whether the actor is an admin now, from where they are. It needs no database.
func (s *Service) IsAdmin(actor identity.Actor) bool {
	login := adminkeys.Login{Fingerprint: string(actor.Key), Address: actor.Address, Untouched: actor.Untouched}
	return s.admins.Load().Admits(login, time.Now())
}

func (s *Service) identify(actor identity.Actor) db.Identity {
	return db.Identity{Key: actor.Key, Now: time.Now(), Since: actor.Since,
		Names:   names.Generate(s.derive("name", string(actor.Key))),
		Fits:    func(name string) bool { return names.Check(name, s.settings.Load().BlockedWords) == nil },
		Trusted: slices.Contains(s.admins.Load().Fingerprints(), string(actor.Key))}
}

// keyHolder is Self for calls that mean nothing without a key.
func (s *Service) keyHolder(ctx context.Context, actor identity.Actor) (identity.Self, error) {
	if actor.Key == "" {
		return identity.Self{}, refusal.New(refusal.Denied, "guests cannot do that").
			WithAdvice("%s", identity.GuestAdvice)
	}
	return s.Self(ctx, actor)
}

// enrolling is keyHolder for calls that store the player if they are new.
func (s *Service) enrolling(ctx context.Context, actor identity.Actor) (db.Identity, error) {
	me, err := s.keyHolder(ctx, actor)
	if err != nil {
		return db.Identity{}, err
	}
	if err := checkNotBanned(me); err != nil {
		return db.Identity{}, err
	}
	return s.identify(actor), s.checkRoomFor(me, actor)
}

func (s *Service) checkRoomFor(me identity.Self, actor identity.Actor) error {
	if me.ID != 0 || me.Role == identity.Admin || s.newPlayers.Allow(actor.Address) {
		return nil
	}
	s.metrics.Refused(metrics.NewPlayers)
	return refusal.New(refusal.TooMany, "too many new players came from your address").
		WithAdvice("try again in a few minutes")
}
