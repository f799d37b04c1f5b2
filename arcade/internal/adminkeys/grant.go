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
	// Untouched is true for a security key that was not made to prove a touch.
	Untouched bool
}

// Grant is what a good line allows. With only a Fingerprint, it has no conditions.
type Grant struct {
	Fingerprint string

	// from comes from the option and source from a certificate. An empty one allows any address.
	from, source addresses
	// The line is in force from start and before end, in Unix seconds. An end of 0 is none.
	start, end int64
	noTouch    bool
}

func (g *Grant) endBy(end int64) {
	end = max(end, 1)
	if g.end == 0 || end < g.end {
		g.end = end
	}
}

func (g Grant) early(now time.Time) bool   { return now.Unix() < g.start }
func (g Grant) expired(now time.Time) bool { return g.end != 0 && now.Unix() >= g.end }

// List holds good lines. A key may be on several, of which one must admit it.
type List []Grant

// Admits reports whether a login is an admin's.
func (l List) Admits(login Login, now time.Time) bool {
	return slices.ContainsFunc(l, func(g Grant) bool {
		return g.Fingerprint == login.Fingerprint && !g.early(now) && !g.expired(now) &&
			(g.noTouch || !login.Untouched) && g.from.allow(login.Address) && g.source.allow(login.Address)
	})
}

// Fingerprints returns each key once, wherever it must come from.
func (l List) Fingerprints() []string {
	all := make([]string, len(l))
	for i, g := range l {
		all[i] = g.Fingerprint
	}
	slices.Sort(all)
	return slices.Compact(all)
}
