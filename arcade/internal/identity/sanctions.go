package identity

import (
	"time"

	"arcade.example/snake/arcade/internal/zone"
	"arcade.example/snake/db"
)

// Sanctions are the limits that moderators have put on a player. Each string is the reason for a sanction,
// or empty without that sanction. A zero end means for good.
type Sanctions struct {
	Banned          string    `json:"banned,omitempty"`
	BannedUntil     time.Time `json:"banned_until,omitzero"`
	Restricted      string    `json:"restricted,omitempty"`
	RestrictedUntil time.Time `json:"restricted_until,omitzero"`
	Held            bool      `json:"held,omitempty"`
	NameLocked      string    `json:"name_locked,omitempty"`
}

// SanctionsOf returns the player's sanctions that are in force.
func SanctionsOf(p db.Player) (s Sanctions) {
	now := time.Now()
	if p.Banned(now) {
		s.Banned, s.BannedUntil = p.BanReason, p.BannedUntil
	}
	if p.Restricted(now) {
		s.Restricted, s.RestrictedUntil = p.Restriction, p.RestrictedUntil
	}
	s.Held = p.Held
	if p.NameLocked {
		s.NameLocked = p.NameReason
	}
	return s
}

// OffBoards reports whether the player is kept off the boards, and their name out of public sight.
// It is [db.Player.OffBoards], except that it changes at the very moment when a sanction runs out.
func (s Sanctions) OffBoards() bool { return s.IsBanned() || s.IsRestricted() || s.Held }

// IsBanned reports whether there is a ban.
func (s Sanctions) IsBanned() bool { return s.Banned != "" }

// IsRestricted reports whether there is a restriction.
func (s Sanctions) IsRestricted() bool { return s.Restricted != "" }

// OutOfDate reports whether a sanction has run out since it was read.
func (s Sanctions) OutOfDate() bool {
	return db.RanOut(s.BannedUntil, time.Now()) || db.RanOut(s.RestrictedUntil, time.Now())
}

// MostSevere returns the action that imposed the worst sanction in force, or "" if there is none.
func (s Sanctions) MostSevere() db.Action {
	switch {
	case s.IsBanned():
		return db.ActionBan
	case s.IsRestricted():
		return db.ActionRestrict
	case s.Held:
		return db.ActionHold
	case s.NameLocked != "":
		return db.ActionRename
	}
	return ""
}

// Describe gives the worst sanction in force, or "".
func (s Sanctions) Describe(in zone.Zone) string {
	switch s.MostSevere() {
	case db.ActionBan:
		return "banned " + in.Term(s.BannedUntil) + ": " + s.Banned
	case db.ActionRestrict:
		return in.WithEnd("restricted", s.RestrictedUntil) + ", and off the boards: " + s.Restricted
	case db.ActionHold:
		return "held as a new player, and off the boards until a moderator approves"
	case db.ActionRename:
		return "under a name lock: " + s.NameLocked
	default:
		return ""
	}
}

// Standing tells a player of their worst sanction, and what they can do about it. It is empty if they have none.
func (me Self) Standing() string {
	status := me.Describe(me.Zone)
	if status == "" {
		return ""
	}
	standing := WithContact(status, me.Contact)
	switch {
	case me.Appeal != nil && me.Appeal.Answer != "":
		return standing + ". Answer to your appeal: " + me.Appeal.Answer
	case me.Appeal != nil:
		return standing + ". Your appeal is waiting"
	case me.MostSevere() != db.ActionHold:
		return standing + ". To appeal, use the command `appeal TEXT`"
	}
	return standing
}

// WithContact adds the moderators' contact to a message about a sanction, if they have set a contact.
func WithContact(message, contact string) string {
	if contact == "" {
		return message
	}
	return message + ". Contact: " + contact
}
