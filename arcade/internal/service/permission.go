package service

import (
	"context"
	"slices"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

func roleOf(adminKey, moderator bool) identity.Role {
	switch {
	case adminKey:
		return identity.Admin
	case moderator:
		return identity.Moderator
	}
	return identity.Player
}

// roleHeld is the role that protects a player. Unlike the one that they act in, it does not depend on which
// key they came with, from where, or on a ban.
func (s *Service) roleHeld(player db.Player, keys []db.Key) identity.Role {
	admins := s.admins.Load().Fingerprints()
	listed := func(k db.Key) bool { return slices.Contains(admins, string(k.Fingerprint)) }
	return roleOf(slices.ContainsFunc(keys, listed), player.Moderator)
}

func checkNotBanned(me identity.Self) error {
	if me.IsBanned() && me.Role != identity.Admin {
		return refusal.New(refusal.Denied, "you are %s", me.Standing())
	}
	return nil
}

// staff is the one gate to moderation.
func (s *Service) staff(ctx context.Context, actor identity.Actor) (identity.Self, error) {
	me, err := s.Self(ctx, actor)
	if err == nil && !me.Role.Moderates() {
		err = refusal.New(refusal.Denied,
			"permission denied: that is for moderators. `whoami` shows which key you came with")
	}
	return me, err
}

// CheckModerator returns an error unless the actor may moderate.
func (s *Service) CheckModerator(ctx context.Context, actor identity.Actor) error {
	_, err := s.staff(ctx, actor)
	return err
}

// checkMayDo is for one who moderates, before any target is looked up.
func checkMayDo(me identity.Self, a action.Action) error {
	if a.OnlyAdmins != "" && me.Role != identity.Admin {
		return refusal.New(refusal.Denied, "permission denied: only admins %s", a.OnlyAdmins)
	}
	return nil
}

// checkMayTouch says whether one who moderates may do an act to its target, or take it back.
func (s *Service) checkMayTouch(ctx context.Context, me identity.Self, act db.Act) error {
	switch {
	case me.Role == identity.Admin:
		return nil
	case action.Named(act.Action).On == action.Range:
		return checkNarrow(act.Subject)
	case act.Action == db.ActionSet && db.Setting(act.Subject) != db.SettingNewPlayers:
		return refusal.New(refusal.Denied, "permission denied: only admins set %s", act.Subject)
	case action.Named(act.Action).On == action.Match:
		return s.checkMayJudge(ctx, me, act.Subject)
	case act.Player == 0:
		return nil
	case act.Player == me.ID:
		return refusal.New(refusal.Denied,
			"permission denied: a moderator cannot act on themselves or their own runs. Ask an admin")
	}
	target, err := s.player(ctx, act.Player)
	if err != nil {
		return err
	}
	keys, err := s.db.Keys(ctx, target.ID)
	if err == nil && s.roleHeld(target, keys).Moderates() {
		return refusal.New(refusal.Denied,
			"permission denied: %s moderates too, so only an admin can act on them or their runs", target.Name)
	}
	return err
}

func checkNarrow(cidr string) error {
	if IsWideRange(cidr) {
		return refusal.New(refusal.Denied, "permission denied: only admins act on ranges wider than /16, or /32 in IPv6")
	}
	return nil
}
