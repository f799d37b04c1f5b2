package access

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/keyfile"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// SetMembers closes the arcade to everyone but those members and the admins.
func (g *Guard) SetMembers(members *keyfile.Members) { g.members.Store(members) }

// Closed reports whether the arcade is only for members and admins.
func (g *Guard) Closed() bool { return g.members.Load() != nil }

// Listing is what the keys files make of an actor. The zero Listing is that of someone who is in none.
type Listing struct {
	Admin  bool
	Member db.Member
}

// Listed reports whether any file has the actor.
func (l Listing) Listed() bool { return l != Listing{} }

// ListingOf looks an actor up in the keys files. It needs no database.
func (g *Guard) ListingOf(actor identity.Actor) Listing {
	listing := Listing{Admin: g.IsAdmin(actor)}
	if members := g.members.Load(); members != nil {
		listing.Member = members.Find(actor.Login(), time.Now())
	}
	return listing
}

// Present returns the actor who has logged in with a key, which may be a certificate. If that is from one of the
// members' authorities but is not valid, it counts for nothing, and the error tells its holder why.
func (g *Guard) Present(actor identity.Actor, key gossh.PublicKey) (identity.Actor, error) {
	var problem error
	certificate, isCertificate := key.(*gossh.Certificate)
	if members := g.members.Load(); members != nil && isCertificate {
		actor.Certificate, problem = members.Check(certificate, actor.Address, time.Now())
	}
	actor.Member = g.ListingOf(actor).Member
	if problem == nil || errors.Is(problem, keyfile.ErrUnknownAuthority) {
		return actor, nil
	}
	return actor, fmt.Errorf("your certificate was refused (%w)", problem)
}

// MayStay reports whether the arcade is open, or the actor is an admin, or still the member that they came in as.
func (g *Guard) MayStay(actor identity.Actor) bool {
	if !g.Closed() {
		return true
	}
	listing := g.ListingOf(actor)
	return listing.Admin || actor.IsMember() && listing.Member.ID == actor.Member.ID
}

// Why someone is kept out of a closed arcade, unless it is for their certificate.
var (
	ErrNotListed      = errors.New("none of your keys is listed")
	ErrNoLongerListed = errors.New("your key or certificate no longer counts")
)

// KeptOut tells someone who may not stay why, and whom to ask.
func (g *Guard) KeptOut(why error) error {
	return refusal.New(refusal.Denied, "this arcade is closed to all but its members, and %v", why).
		WithAdvice("ask %s", g.WhomToAsk())
}

// WhomToAsk returns the contact for someone who would like to be a member.
func (g *Guard) WhomToAsk() string { return cmp.Or(g.Contact(), "whoever runs it") }
