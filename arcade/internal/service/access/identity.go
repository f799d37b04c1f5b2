package access

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// Self looks the actor up afresh, so a role that was revoked is gone at once. If the actor is a member, it also stores
// them and their key. With an error, it still returns what is known without the database.
func (g *Guard) Self(ctx context.Context, actor identity.Actor) (identity.Self, error) {
	defaults := identity.DefaultSettings()
	switch {
	case actor.IsOperator():
		return identity.Self{Name: "operator", Fingerprint: actor.Key, Role: identity.Admin, Settings: defaults}, nil
	case actor.Key == "":
		return identity.Self{Name: "guest", Guest: true, Role: identity.Player, Settings: defaults}, nil
	}
	who := g.Identity(actor)
	player, err := g.playerOf(ctx, who, actor)
	if err != nil {
		player = db.Player{Name: cmp.Or(actor.Member.Name, who.Names[0])}
	}
	me := SelfOf(player)
	me.Fingerprint = actor.Key
	me.Member = actor.IsMember()
	me.Role = roleOf(g.IsAdmin(actor), player.Moderator && !me.IsBanned())
	if err != nil {
		return me, err
	}
	err = g.addContactAndAppeal(ctx, &me)
	return me, err
}

func (g *Guard) playerOf(ctx context.Context, who db.Identity, actor identity.Actor) (db.Player, error) {
	if actor.IsMember() {
		return g.db.IdentifyMember(ctx, who, actor.Member, g.members.Load().KeysOf)
	}
	return g.db.Identify(ctx, who)
}

// SelfOf returns a stored player as they see themselves, but for their key and role.
func SelfOf(player db.Player) identity.Self {
	me := identity.Self{
		ID:        player.ID,
		Name:      player.Name,
		Sanctions: identity.SanctionsOf(player),
		Settings:  identity.DefaultSettings(),
		Longest:   player.Longest,
	}
	_ = json.Unmarshal([]byte(player.Settings), &me.Settings) // A player who has stored none keeps the defaults.
	return me
}

// addContactAndAppeal tells someone under a sanction whom to ask, and how their appeal stands.
func (g *Guard) addContactAndAppeal(ctx context.Context, me *identity.Self) error {
	if me.Sanctions == (identity.Sanctions{}) {
		return nil
	}
	settings, err := g.ReadSettings(ctx)
	if err != nil {
		return err
	}
	me.Contact = settings.Contact
	me.Zone = settings.Zone
	if me.ID == 0 {
		return nil
	}
	appeals, err := g.db.Appeals(ctx, db.AppealFilter{Player: me.ID, Limit: MaxListing})
	if err != nil {
		return err
	}
	for _, appeal := range appeals {
		if appeal.InForce && appeal.Against == me.MostSevere() {
			me.Appeal = &appeal
			break
		}
	}
	return nil
}

// Identity returns what the database needs to find the actor's player, or to store a new one. It checks nothing.
func (g *Guard) Identity(actor identity.Actor) db.Identity {
	return db.Identity{
		Key:        actor.Key,
		Now:        time.Now(),
		Since:      actor.Since,
		Names:      names.Generate(g.Derive("name", string(actor.Key))),
		Fits:       func(name string) bool { return names.Check(name, g.settings.Load().BlockedWords) == nil },
		Trusted:    slices.Contains(g.AdminKeys(), actor.Key),
		MemberName: actor.Member.Name,
	}
}

// RequireKey is [Guard.Self] for calls that a guest cannot make.
func (g *Guard) RequireKey(ctx context.Context, actor identity.Actor) (identity.Self, error) {
	if actor.Key == "" {
		return identity.Self{}, refusal.New(refusal.Denied, "guests cannot do that").WithAdvice(identity.GuestAdvice)
	}
	return g.Self(ctx, actor)
}

// RequirePlayer is for calls that store the actor's player if it is new. It refuses a guest, a banned player, and a
// new player whose address has brought too many.
func (g *Guard) RequirePlayer(ctx context.Context, actor identity.Actor) (db.Identity, error) {
	me, err := g.RequireKey(ctx, actor)
	if err != nil {
		return db.Identity{}, err
	}
	if err := CheckNotBanned(me); err != nil {
		return db.Identity{}, err
	}
	if err := g.CheckNewPlayerLimit(me, actor); err != nil {
		return db.Identity{}, err
	}
	return g.Identity(actor), nil
}

// CheckNewPlayerLimit counts a player who is not stored yet against their address, and refuses one too many.
func (g *Guard) CheckNewPlayerLimit(me identity.Self, actor identity.Actor) error {
	if me.ID != 0 || me.Role == identity.Admin || g.newPlayers.Allow(actor.Address) {
		return nil
	}
	g.metrics.Refused(metrics.NewPlayers)
	return refusal.New(refusal.TooMany, "too many new players came from your address").
		WithAdvice("try again in a few minutes")
}

// CheckNotBanned refuses a banned player, unless they came with an admin's key.
func CheckNotBanned(me identity.Self) error {
	if me.IsBanned() && me.Role != identity.Admin {
		return refusal.New(refusal.Denied, "you are %s", me.Standing())
	}
	return nil
}

// LiftEndedIfUnattended lifts the sanctions that have run out, if the actor is the operator. A server does that in
// its upkeep, but a local command may have no server running.
func (g *Guard) LiftEndedIfUnattended(ctx context.Context, actor identity.Actor) error {
	if !actor.IsOperator() {
		return nil
	}
	return g.db.LiftEndedSanctions(ctx, time.Now())
}
