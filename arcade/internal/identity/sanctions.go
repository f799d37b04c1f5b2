package identity

import (
	"time"

	"arcade.example/snake/db"
)

// Sanctions are the reasons that a player is off the boards. A zero end means for good.
type Sanctions struct {
	Banned          string    `json:"banned,omitempty"`
	BannedUntil     time.Time `json:"banned_until,omitzero"`
	Restricted      string    `json:"restricted,omitempty"`
	RestrictedUntil time.Time `json:"restricted_until,omitzero"`
}

// SanctionsOf returns those in force.
func SanctionsOf(p db.Player) (s Sanctions) {
	now := time.Now()
	if p.Banned(now) {
		s.Banned, s.BannedUntil = p.BanReason, p.BannedUntil
	}
	if p.Restricted(now) {
		s.Restricted, s.RestrictedUntil = p.Restriction, p.RestrictedUntil
	}
	return s
}

// IsBanned reports whether there is a ban.
func (s Sanctions) IsBanned() bool { return s.Banned != "" }

// IsRestricted reports whether there is a restriction.
func (s Sanctions) IsRestricted() bool { return s.Restricted != "" }

// OutOfDate reports whether one of them has ended since.
func (s Sanctions) OutOfDate() bool {
	return db.Ended(s.BannedUntil, time.Now()) || db.Ended(s.RestrictedUntil, time.Now())
}

// String describes the sanction in force, or is empty.
func (s Sanctions) String() string {
	switch {
	case s.IsBanned():
		return "banned " + Term(s.BannedUntil) + ": " + s.Banned
	case s.IsRestricted():
		return WithEnd("restricted", s.RestrictedUntil) + ", and off the boards: " + s.Restricted
	}
	return ""
}

// Term says how long a sanction lasts.
func Term(until time.Time) string {
	if until.IsZero() {
		return "for good"
	}
	return "until " + until.UTC().Format("2006-01-02 15:04 UTC")
}

// WithEnd adds the end to a word such as "blocked", if there is one.
func WithEnd(state string, until time.Time) string {
	if until.IsZero() {
		return state
	}
	return state + " " + Term(until)
}
