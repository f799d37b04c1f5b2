// Package adminkeys reads authorized_keys lines as sshd(8) does, and says whom
// they make an admin. What it cannot enforce grants nothing.
package adminkeys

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
}

// Grant is what a valid line allows. With only a Fingerprint, it has no conditions.
type Grant struct {
	Fingerprint string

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

// List holds the valid lines of a file. A key may be on several lines, and any one of them can admit it.
type List []Grant

// Admits reports whether a login is an admin's.
func (l List) Admits(login Login, now time.Time) bool {
	return slices.ContainsFunc(l, func(g Grant) bool {
		if g.Fingerprint != login.Fingerprint || g.early(now) || g.expired(now) {
			return false
		}
		if login.Untouched && !g.noTouch {
			return false
		}
		return g.from.allow(login.Address) && g.source.allow(login.Address)
	})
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
