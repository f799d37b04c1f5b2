// Package keyfile reads authorized_keys lines as sshd(8) does, and says whom they make an admin or a member.
// What it cannot enforce grants nothing.
package keyfile

import (
	"net/netip"
	"slices"
	"time"
)

// Login is how a client got in.
type Login struct {
	Fingerprint string
	Address     netip.Addr
	// Untouched is true if a security key signed in without having to prove that it was touched.
	Untouched bool
	// Certificate is nil unless [Members.Check] has passed one.
	Certificate *Certificate
}

// Grant is what a valid line allows. With only a Fingerprint, it has no conditions.
type Grant struct {
	Fingerprint string
	comment     string
	line        int

	// authority is set if the line admits the certificates that its key signed, rather than that key. They must then have
	// one of the principals, which have commas between them, unless there are none.
	authority  bool
	principals string
	// from is the line's from option, and source its certificate's source-address. An empty list allows any address.
	from, source addresses
	// The line is in force from start and before end, in Unix seconds. An end of 0 means that it never expires.
	start, end int64
	noTouch    bool
}

// endBy brings the expiry forward to end, unless it is earlier already.
func (g *Grant) endBy(end int64) {
	end = max(end, 1) // 0 would mean no expiry
	if g.end == 0 || end < g.end {
		g.end = end
	}
}

func (g Grant) early(now time.Time) bool   { return now.Unix() < g.start }
func (g Grant) expired(now time.Time) bool { return g.end != 0 && now.Unix() >= g.end }

// allows reports whether a login meets the line's conditions. It does not compare keys.
func (g Grant) allows(login Login, now time.Time) bool {
	if g.early(now) || g.expired(now) || login.Untouched && !g.noTouch {
		return false
	}
	return g.from.allow(login.Address) && g.source.allow(login.Address)
}

// List holds the valid lines of a file. A key may be on several lines, and any one of them can admit it.
type List []Grant

// Admits reports whether a login's own key is on a line that allows it.
func (l List) Admits(login Login, now time.Time) bool {
	return slices.ContainsFunc(l, func(g Grant) bool { return g.Fingerprint == login.Fingerprint && g.allows(login, now) })
}

// Fingerprints returns each key once, whatever conditions its lines have.
func (l List) Fingerprints() []string {
	all := make([]string, len(l))
	for i, g := range l {
		all[i] = g.Fingerprint
	}
	slices.Sort(all)
	return slices.Compact(all)
}
