package service

import (
	"context"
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

// CanEnd reports whether an action may be given a length.
func CanEnd(action db.Action) bool {
	return action == db.ActionBan || action == db.ActionRestrict || action == db.ActionBlock
}

func ended(until time.Time) bool { return !until.IsZero() && !time.Now().Before(until) }

func sanctionsOf(p db.Player) (s Sanctions) {
	if p.Banned(time.Now()) {
		s.Banned, s.BannedUntil = p.BanReason, p.BannedUntil
	}
	if p.Restriction != "" && !ended(p.RestrictedUntil) {
		s.Restricted, s.RestrictedUntil = p.Restriction, p.RestrictedUntil
	}
	return s
}

func (s Sanctions) outOfDate() bool { return ended(s.BannedUntil) || ended(s.RestrictedUntil) }

// String describes the sanction in force, or is empty.
func (s Sanctions) String() string {
	switch {
	case s.Banned != "":
		return "banned " + Term(s.BannedUntil) + ": " + s.Banned
	case s.Restricted != "":
		return withEnd("restricted", s.RestrictedUntil) + ", and off the boards: " + s.Restricted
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

func withEnd(state string, until time.Time) string {
	if until.IsZero() {
		return state
	}
	return state + " " + Term(until)
}

// liftEndedIfUnattended stands in for the poll of a server that may not be running.
func (s *Service) liftEndedIfUnattended(ctx context.Context, actor Actor) error {
	if !actor.operator {
		return nil
	}
	return s.db.LiftEndedBans(ctx, time.Now())
}
