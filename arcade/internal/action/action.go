// Package action is the table of what moderators can do. Commands, the console and the log all read it.
// Which action undoes which is in [db.Action.Opposite].
package action

import (
	"slices"

	"arcade.example/snake/db"
)

// Target is what an action is done to.
type Target uint8

// A Visitor is a player or a guest who is online. A Range is a range of addresses.
const (
	Player Target = iota
	Visitor
	Runs
	Range
	Everyone
	Setting
	Appeal
	Contest
	Match
	Group
)

// Action is a row of the table.
type Action struct {
	Name db.Action
	Help string
	On   Target
	// OnlyAdmins, unless empty, denies the action to moderators. It completes the refusal "only admins …".
	OnlyAdmins     string
	ReasonOptional bool
	// TakesLength is true for a sanction that can run out.
	TakesLength bool
	// TakesName is true if the action gives its target a new name.
	TakesName bool
	// TakesText is true if the action takes a text for players to read, in place of a reason.
	TakesText bool
	// NoGeneratedCommand is true if the action's command is written by hand, or if only an undo does it.
	NoGeneratedCommand bool
	// IfUnchanged follows the target's name in the refusal, when there is nothing to change.
	IfUnchanged string
	// Synonyms are other programs' names for the action. Typing one suggests the right command.
	Synonyms []string
	// Key is the action's key in the console. While a sanction is in force, the same key lifts it.
	Key rune
}

// The console offers its keys in this order.
var table = []Action{
	{Name: db.ActionApprove, Help: "Take runs out of the queue as sound", On: Runs, ReasonOptional: true,
		IfUnchanged: "is already approved", Key: 'a'},
	{Name: db.ActionReopen, Help: "Put runs back in the queue", On: Runs, ReasonOptional: true,
		IfUnchanged: "is already in the queue"},
	{Name: db.ActionHide, Help: "Take runs off the boards", On: Runs,
		IfUnchanged: "is already hidden", Synonyms: []string{"delete", "remove"}, Key: 'h'},
	{Name: db.ActionRestore, Help: "Put hidden runs back", On: Runs,
		IfUnchanged: "is not hidden", Synonyms: []string{"undelete"}},
	{Name: db.ActionRestrict, Help: "Let a player play, but off the boards", On: Player, TakesLength: true,
		IfUnchanged: "is already restricted", Key: 'r'},
	{Name: db.ActionUnrestrict, Help: "End a restriction", On: Player,
		IfUnchanged: "is not restricted"},
	{Name: db.ActionBan, Help: "Keep a player out and off the boards", On: Player, TakesLength: true, Key: 'b'},
	{Name: db.ActionUnban, Help: "End a ban", On: Player,
		IfUnchanged: "is not banned", Synonyms: []string{"pardon"}},
	{Name: db.ActionRename, Help: "Replace a player's name", On: Player, TakesName: true,
		IfUnchanged: "has that name already, or none"},
	{Name: db.ActionKick, Help: "End a player's or guest's visit", On: Visitor, Key: 'x'},
	{Name: db.ActionBlock, Help: "Keep an address range out", On: Range, TakesLength: true,
		IfUnchanged: "is already blocked"},
	{Name: db.ActionUnblock, Help: "Let an address range back in", On: Range,
		IfUnchanged: "is not blocked"},
	{Name: db.ActionGrant, Help: "Make a player a moderator", On: Player, ReasonOptional: true,
		OnlyAdmins:  "grant and revoke moderators",
		IfUnchanged: "is already a moderator", Synonyms: []string{"mod", "promote"}},
	{Name: db.ActionRevoke, Help: "Make a moderator a player", On: Player, ReasonOptional: true,
		OnlyAdmins:  "grant and revoke moderators",
		IfUnchanged: "is not a moderator", Synonyms: []string{"unmod", "demote"}},
	{Name: db.ActionAnnounce, Help: "Show a line to everyone online", On: Everyone, TakesText: true},
	{Name: db.ActionAdmit, Help: "Let held players on the boards", On: Player, ReasonOptional: true,
		IfUnchanged: "is not held", Synonyms: []string{"accept", "release"}, Key: 'a'},
	{Name: db.ActionHold, Help: "Make players wait to be admitted", On: Player, ReasonOptional: true,
		IfUnchanged: "is already held"},
	{Name: db.ActionLock, Help: "Keep players from changing their names", On: Player,
		IfUnchanged: "has a locked name already"},
	{Name: db.ActionUnlock, Help: "Let renamed players choose their names again", On: Player, ReasonOptional: true,
		IfUnchanged: "has no locked name"},
	{Name: db.ActionAnswer, Help: "Answer an appeal, given by its ID or its player", On: Appeal, TakesText: true,
		IfUnchanged: "has no appeal to answer", Synonyms: []string{"reply", "deny", "reject"}, Key: 'w'},
	{Name: db.ActionForget, Help: "Erase a player for good, at their request", On: Player, ReasonOptional: true,
		OnlyAdmins: "export and forget players", Synonyms: []string{"erase"}},
	{Name: db.ActionExport, Help: "Print all that is stored on a player, as JSON (admins only)", On: Player,
		NoGeneratedCommand: true, ReasonOptional: true, OnlyAdmins: "export and forget players"},
	{Name: db.ActionSweep, Help: "Restrict every player from an address range, after listing them", On: Range,
		NoGeneratedCommand: true, Key: 's'},
	{Name: db.ActionUnsweep, On: Range, NoGeneratedCommand: true},
	{Name: db.ActionContest, Help: "Open a contest", On: Contest, NoGeneratedCommand: true},
	{Name: db.ActionEditContest, Help: "Change a contest that has not started, or a running one's length", On: Contest,
		NoGeneratedCommand: true},
	{Name: db.ActionEndContest, Help: "End a contest now, with its result", On: Contest, ReasonOptional: true,
		IfUnchanged: "is not running"},
	{Name: db.ActionCancelContest, Help: "Call a contest off, so that it has no winner", On: Contest,
		ReasonOptional: true, IfUnchanged: "is already cancelled"},
	{Name: db.ActionFinal, Help: "Invite a contest's top six to a match that anyone can watch", On: Contest,
		NoGeneratedCommand: true, ReasonOptional: true},
	{Name: db.ActionStartFinal, Help: "Start a final without those who have not come", On: Contest,
		ReasonOptional: true},
	{Name: db.ActionEndFinal, Help: "Call a final off, or take its result down", On: Contest, ReasonOptional: true},
	{Name: db.ActionDismiss, Help: "Take matches out of the queue as sound", On: Match, ReasonOptional: true,
		IfUnchanged: "is not in the queue", Key: 'a'},
	{Name: db.ActionVoid, Help: "Hide a match, so that it counts for nothing", On: Match,
		IfUnchanged: "is already void", Key: 'h'},
	{Name: db.ActionUnvoid, Help: "Let a void match count again", On: Match,
		IfUnchanged: "is not void"},
	{Name: db.ActionRenameGroup, Help: "Replace a group's name", On: Group, TakesName: true,
		IfUnchanged: "has that name already"},
	{Name: db.ActionCloseGroup, Help: "Keep a group's members out of it, and end its code", On: Group,
		IfUnchanged: "is already closed, or has ended"},
	{Name: db.ActionReopenGroup, Help: "Give a closed group back to its members", On: Group, ReasonOptional: true,
		IfUnchanged: "is not closed, or has ended"},
	{Name: db.ActionSet, Help: "Change the contact, welcome, time-zone, new-players or blocked-words", On: Setting,
		NoGeneratedCommand: true, TakesText: true},
}

// TakesSeveral reports whether one order may name several players. Kicks and actions with an opposite may,
// except for a rename.
func (a Action) TakesSeveral() bool {
	return !a.TakesName && (a.Name.Opposite() != "" || a.On == Visitor)
}

// All returns every action.
func All() []Action { return slices.Clone(table) }

// Named returns an action's row. For an action that the table lacks, the row has only the name.
func Named(name db.Action) Action {
	if i := slices.IndexFunc(table, func(a Action) bool { return a.Name == name }); i >= 0 {
		return table[i]
	}
	return Action{Name: name}
}
