// Package identity says who someone is: their key, role, sanctions and settings.
package identity

import (
	"errors"
	"net/netip"
	"time"

	"arcade.example/snake/arcade/internal/keyfile"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/zone"
	"arcade.example/snake/db"
)

// Actor is who makes a call. The zero Actor is a guest.
type Actor struct {
	// Key must have been proven by a signature. It is empty for a guest.
	Key     db.Fingerprint
	Address netip.Addr
	// Untouched is true if Key is a security key that may have signed without being touched.
	Untouched bool
	// Certificate is one that a closed arcade has checked, or nil. Member is who that arcade let them in as.
	Certificate *keyfile.Certificate
	Member      db.Member
	// Since is when their session began. If they are forgotten after that, the session can store nothing more.
	Since    time.Time
	operator bool
}

// Operator is whoever can run the program on the database itself.
func Operator() Actor { return Actor{operator: true} }

// Login is how the actor got in, for keys files to judge.
func (a Actor) Login() keyfile.Login {
	return keyfile.Login{
		Fingerprint: string(a.Key),
		Address:     a.Address,
		Untouched:   a.Untouched,
		Certificate: a.Certificate,
	}
}

// IsMember reports whether the actor was let in as a closed arcade's member.
func (a Actor) IsMember() bool { return a.Member.ID != "" }

// IsOperator is true only of [Operator].
func (a Actor) IsOperator() bool { return a.operator }

// Role is what an actor may do.
type Role string

// Being an admin belongs to a key, and being a moderator to a player.
const (
	Player    Role = "player"
	Moderator Role = "moderator"
	Admin     Role = "admin"
)

// Moderates reports whether the role may use the admin commands.
func (r Role) Moderates() bool { return r == Moderator || r == Admin }

// Self is an actor as they see themselves.
type Self struct {
	ID          db.PlayerID    `json:"-"`
	Name        string         `json:"player"`
	Fingerprint db.Fingerprint `json:"fingerprint"`
	Guest       bool           `json:"guest"`
	Role        Role           `json:"role"`
	// Member is true of a closed arcade's member. An admin who has no line among the members is none.
	Member bool `json:"member,omitempty"`
	Sanctions
	// Contact, Appeal and Zone are set only while there is a sanction, to tell of it. Appeal is their latest.
	Zone     zone.Zone  `json:"-"`
	Contact  string     `json:"contact,omitempty"`
	Appeal   *db.Appeal `json:"appeal,omitempty"`
	Settings Settings   `json:"-"`
	// Longest is their stored best in the shared world.
	Longest int `json:"-"`
}

// ChoosesName reports whether they can change their name.
func (me Self) ChoosesName() bool { return !me.Guest && !me.Member && me.NameLocked == "" }

// GuestAdvice tells a guest how to get ranked.
const GuestAdvice = "make an SSH key with `ssh-keygen -t ed25519` and connect again"

// ErrForgotten refuses a call from a session whose player has been erased.
var ErrForgotten = refusal.New(refusal.Denied, "you asked to be forgotten")

// Refusal is like [refusal.In], but it also turns [db.ErrForgotten] into [ErrForgotten].
func Refusal(err error) (refusal.Error, bool) {
	if errors.Is(err, db.ErrForgotten) {
		return ErrForgotten, true
	}
	return refusal.In(err)
}
