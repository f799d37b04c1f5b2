// Package identity says who someone is: their key, role, sanctions and settings.
package identity

import (
	"errors"
	"net/netip"
	"time"

	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// Actor is who makes a call. The zero Actor is a guest.
type Actor struct {
	// Key must have been proven by a signature. It is empty for a guest.
	Key     db.Fingerprint
	Address netip.Addr
	// Untouched is true for a security key that was not made to prove a touch.
	Untouched bool
	// Since is when their session began. If they are forgotten after that, it stores nothing more.
	Since    time.Time
	operator bool
}

// Operator is whoever can run the program on the database itself.
func Operator() Actor { return Actor{operator: true} }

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
	Sanctions
	// Contact and Appeal, their latest, come with a sanction.
	Contact  string     `json:"contact,omitempty"`
	Appeal   *db.Appeal `json:"appeal,omitempty"`
	Settings Settings   `json:"-"`
	// Longest is their stored best in the shared world.
	Longest int `json:"-"`
}

// GuestAdvice tells a guest how to get ranked.
const GuestAdvice = "make an SSH key with `ssh-keygen -t ed25519` and connect again"

// ErrForgotten ends what is left of a session whose player has been erased.
var ErrForgotten = refusal.New(refusal.Denied, "you asked to be forgotten")

// Refusal is [refusal.In] for an error that may come from the database, which has its own word for [ErrForgotten].
func Refusal(err error) (refusal.Error, bool) {
	if errors.Is(err, db.ErrForgotten) {
		return ErrForgotten, true
	}
	return refusal.In(err)
}
