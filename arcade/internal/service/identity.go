package service

import (
	"context"
	"encoding/json"
	"net/netip"
	"time"

	"arcade.example/snake/arcade/internal/adminkeys"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/db"
)

// Actor is who makes a call. The zero Actor is a guest.
type Actor struct {
	// Key must have been proven by a signature. It is empty for a guest.
	Key     db.Fingerprint
	Address netip.Addr
	// Untouched is true for a security key that was not made to prove a touch.
	Untouched bool
	operator  bool
}

// Operator is whoever can run the program on the database itself.
func Operator() Actor { return Actor{operator: true} }

// Role is what an actor may do.
type Role string

// Being an admin belongs to a key, and being a moderator to a player.
const (
	RolePlayer    Role = "player"
	RoleModerator Role = "moderator"
	RoleAdmin     Role = "admin"
)

// Moderates reports whether the role may use the admin commands.
func (r Role) Moderates() bool { return r == RoleModerator || r == RoleAdmin }

// Self is an actor as they see themselves.
type Self struct {
	ID          db.PlayerID    `json:"-"`
	Name        string         `json:"player"`
	Fingerprint db.Fingerprint `json:"fingerprint"`
	Guest       bool           `json:"guest"`
	Role        Role           `json:"role"`
	Sanctions
	Settings Settings `json:"-"`
}

func (me Self) checkNotBanned() error {
	if me.Banned != "" && me.Role != RoleAdmin {
		return Refuse("you are %s", me.Sanctions)
	}
	return nil
}

// GuestAdvice tells a guest how to get ranked.
const GuestAdvice = "make an SSH key with `ssh-keygen -t ed25519` and connect again"

// Self looks the actor up afresh, so a role that was revoked is gone at once.
// With an error, it still returns what is known without the database.
func (s *Service) Self(ctx context.Context, actor Actor) (Self, error) {
	me := Self{Name: "guest", Fingerprint: actor.Key, Role: RolePlayer, Settings: defaultSettings()}
	switch {
	case actor.operator:
		me.Name, me.Role = "operator", RoleAdmin
		return me, nil
	case actor.Key == "":
		me.Guest = true
		return me, nil
	}
	who := s.identity(actor.Key)
	player, err := s.db.Identify(ctx, who)
	if err != nil {
		player = db.Player{Name: who.Names[0]}
	}
	me.ID, me.Name, me.Sanctions = player.ID, player.Name, sanctionsOf(player)
	if s.IsAdmin(actor) {
		me.Role = RoleAdmin
	} else if player.Moderator && me.Banned == "" {
		me.Role = RoleModerator
	}
	_ = json.Unmarshal([]byte(player.Settings), &me.Settings) // none stored leaves the defaults
	return me, err
}

// IsAdmin reports whether the actor is an admin now, from where they are. It needs no database.
func (s *Service) IsAdmin(actor Actor) bool {
	login := adminkeys.Login{Fingerprint: string(actor.Key), Address: actor.Address, Untouched: actor.Untouched}
	return s.admins.Load().Admits(login, time.Now())
}

func (s *Service) identity(key db.Fingerprint) db.Identity {
	return db.Identity{Key: key, Names: generatedNames(s.derive("name", string(key))), Now: time.Now()}
}

// keyHolder is Self for calls that mean nothing without a key.
func (s *Service) keyHolder(ctx context.Context, actor Actor) (Self, error) {
	if actor.Key == "" {
		return Self{}, Refuse("guests cannot do that: %s", GuestAdvice)
	}
	return s.Self(ctx, actor)
}

// enrolling is keyHolder for calls that store the player if they are new.
func (s *Service) enrolling(ctx context.Context, actor Actor) (db.Identity, error) {
	me, err := s.keyHolder(ctx, actor)
	if err != nil {
		return db.Identity{}, err
	}
	if err := me.checkNotBanned(); err != nil {
		return db.Identity{}, err
	}
	return s.identity(actor.Key), s.checkRoomFor(me, actor)
}

func (s *Service) checkRoomFor(me Self, actor Actor) error {
	if me.ID != 0 || me.Role == RoleAdmin || s.newPlayers.Allow(actor.Address) {
		return nil
	}
	s.metrics.Refused(metrics.NewPlayers)
	return Refusal("too many new players came from your address: try again in a few minutes")
}

// staff is the one gate to moderation.
func (s *Service) staff(ctx context.Context, actor Actor) (Self, error) {
	me, err := s.Self(ctx, actor)
	if err == nil && !me.Role.Moderates() {
		err = Refusal("permission denied: that is for moderators. `whoami` shows which key you came with")
	}
	return me, err
}

// CheckModerator returns an error unless the actor may moderate.
func (s *Service) CheckModerator(ctx context.Context, actor Actor) error {
	_, err := s.staff(ctx, actor)
	return err
}
