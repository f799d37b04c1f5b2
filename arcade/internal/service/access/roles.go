package access

import (
	"context"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/keyfile"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// SetAdmins replaces the lines that make admins. It returns the keys whose role may have changed.
func (g *Guard) SetAdmins(grants keyfile.List) []db.Fingerprint {
	before := g.admins.Swap(&grants)
	return keysIn(slices.Concat(*before, grants))
}

// AdminKeys lists every key that has a line, whether or not the line admits it just now.
func (g *Guard) AdminKeys() []db.Fingerprint { return keysIn(*g.admins.Load()) }

func keysIn(grants keyfile.List) []db.Fingerprint {
	var keys []db.Fingerprint
	for _, key := range grants.Fingerprints() {
		keys = append(keys, db.Fingerprint(key))
	}
	return keys
}

// IsAdmin reports whether the actor is an admin now, from where they are. It needs no database.
func (g *Guard) IsAdmin(actor identity.Actor) bool {
	return g.admins.Load().Admits(actor.Login(), time.Now())
}

// RoleHeld returns the role that protects a player from moderators. Unlike the role that the player acts in, it does
// not depend on which key they came with, from where, or on a ban.
func (g *Guard) RoleHeld(player db.Player, keys []db.Key) identity.Role {
	admins := g.AdminKeys()
	isAdminKey := func(key db.Key) bool { return slices.Contains(admins, key.Fingerprint) }
	return roleOf(slices.ContainsFunc(keys, isAdminKey), player.Moderator)
}

func roleOf(adminKey, moderator bool) identity.Role {
	switch {
	case adminKey:
		return identity.Admin
	case moderator:
		return identity.Moderator
	}
	return identity.Player
}

// RequireModerator is [Guard.Self] for calls that only moderators and admins can make.
func (g *Guard) RequireModerator(ctx context.Context, actor identity.Actor) (identity.Self, error) {
	me, err := g.Self(ctx, actor)
	if err != nil {
		return identity.Self{}, err
	}
	if !me.Role.Moderates() {
		return identity.Self{}, refusal.New(refusal.Denied,
			"permission denied: that is for moderators. `whoami` shows which key you came with")
	}
	return me, nil
}
