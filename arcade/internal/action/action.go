// Package action is the table of what moderators can do. Commands, the console, the log and undo all read it.
package action

import (
	"slices"

	"arcade.example/snake/db"
)

// Target is what an action is done to.
type Target uint8

// A Visitor is a player or a guest who is online. A Range is of addresses. What is done to Everyone has a text
// in place of a reason.
const (
	Player Target = iota
	Visitor
	Runs
	Range
	Everyone
)

// Action is a row of the table.
type Action struct {
	Name db.Action
	Help string
	On   Target
	// OnlyAdmins, unless empty, keeps it from moderators. It ends the sentence "only admins".
	OnlyAdmins string
	// ReasonOptional is true if it needs no reason, TakesLength if it can run out, and TakesName if it gives one.
	ReasonOptional, TakesLength, TakesName bool
	// Imposes is true if its reason stays with the target, until the opposite lifts it.
	Imposes bool
	// Opposite takes it back. Without one it cannot be undone.
	Opposite db.Action
	// AlreadySo follows the target's name, when there is nothing to change.
	AlreadySo string
	// OtherWords are what other programs call it.
	OtherWords []string
	// Key does it in the console, and lifts what it imposes.
	Key rune
}

// The console offers its keys in this order.
var table = []Action{
	{Name: db.ActionApprove, Help: "Take runs out of the queue as sound", On: Runs, ReasonOptional: true,
		Opposite: db.ActionReopen, AlreadySo: "is already approved", Key: 'a'},
	{Name: db.ActionReopen, Help: "Put runs back in the queue", On: Runs, ReasonOptional: true,
		Opposite: db.ActionApprove, AlreadySo: "is already in the queue"},
	{Name: db.ActionHide, Help: "Take runs off the boards", On: Runs, Imposes: true,
		Opposite: db.ActionRestore, AlreadySo: "is already hidden", OtherWords: []string{"delete", "remove"}, Key: 'h'},
	{Name: db.ActionRestore, Help: "Put hidden runs back", On: Runs,
		Opposite: db.ActionHide, AlreadySo: "is not hidden", OtherWords: []string{"undelete"}},
	{Name: db.ActionRestrict, Help: "Let a player play, but off the boards", On: Player, TakesLength: true,
		Imposes: true, Opposite: db.ActionUnrestrict, AlreadySo: "is already restricted", Key: 'r'},
	{Name: db.ActionUnrestrict, Help: "End a restriction", On: Player,
		Opposite: db.ActionRestrict, AlreadySo: "is not restricted"},
	{Name: db.ActionBan, Help: "Keep a player out and off the boards", On: Player, TakesLength: true,
		Imposes: true, Opposite: db.ActionUnban, Key: 'b'},
	{Name: db.ActionUnban, Help: "End a ban", On: Player,
		Opposite: db.ActionBan, AlreadySo: "is not banned", OtherWords: []string{"pardon"}},
	{Name: db.ActionRename, Help: "Replace a player's name", On: Player, TakesName: true,
		Opposite: db.ActionRename, AlreadySo: "has that name already, or none"},
	{Name: db.ActionKick, Help: "End a player's or guest's visit", On: Visitor, Key: 'x'},
	{Name: db.ActionBlock, Help: "Keep an address range out", On: Range, TakesLength: true,
		Imposes: true, Opposite: db.ActionUnblock, AlreadySo: "is already blocked"},
	{Name: db.ActionUnblock, Help: "Let an address range back in", On: Range,
		Opposite: db.ActionBlock, AlreadySo: "is not blocked"},
	{Name: db.ActionGrant, Help: "Make a player a moderator", On: Player, ReasonOptional: true,
		OnlyAdmins: "grant and revoke moderators", Opposite: db.ActionRevoke,
		AlreadySo: "is already a moderator", OtherWords: []string{"mod", "promote"}},
	{Name: db.ActionRevoke, Help: "Make a moderator a player", On: Player, ReasonOptional: true,
		OnlyAdmins: "grant and revoke moderators", Opposite: db.ActionGrant,
		AlreadySo: "is not a moderator", OtherWords: []string{"unmod", "demote"}},
	{Name: db.ActionAnnounce, Help: "Show a line to everyone online", On: Everyone},
}

// All returns every action.
func All() []Action { return slices.Clone(table) }

// Named returns an action's row. One that a newer program logged has no opposite.
func Named(name db.Action) Action {
	if i := slices.IndexFunc(table, func(a Action) bool { return a.Name == name }); i >= 0 {
		return table[i]
	}
	return Action{Name: name}
}
