package command

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"arcade.example/snake/db"
)

// opposites are pairs of actions that undo each other.
var opposites = [][2]db.Action{
	{db.ActionHide, db.ActionRestore}, {db.ActionApprove, db.ActionReopen}, {db.ActionGrant, db.ActionRevoke},
	{db.ActionBan, db.ActionUnban}, {db.ActionRestrict, db.ActionUnrestrict}, {db.ActionBlock, db.ActionUnblock},
}

// otherWords are what other programs call an action.
var otherWords = map[db.Action][]string{
	db.ActionHide: {"delete", "remove"}, db.ActionRestore: {"undelete"}, db.ActionUnban: {"pardon"},
	db.ActionGrant: {"mod", "promote"}, db.ActionRevoke: {"unmod", "demote"},
}

var negation = regexp.MustCompile(`^(?:un|dis|de)[-_]?(.{3,})`)

// suggestions returns the subcommands that an unknown word may mean. By
// spelling alone, "unhide" would be nearest to the very command that it undoes.
func suggestions(cmd *cobra.Command, word string) []string {
	cmd.SuggestionsMinimumDistance = 2
	near := cmd.SuggestionsFor(word)
	negated := negation.FindStringSubmatch(strings.ToLower(word))
	if negated == nil {
		return near
	}
	undone := func(name string) bool { return strings.HasPrefix(name, negated[1]) }
	var undoing []string
	for _, child := range cmd.Commands() {
		for _, pair := range opposites {
			if i := slices.Index(pair[:], db.Action(child.Name())); i >= 0 && undone(string(pair[1-i])) {
				undoing = append(undoing, child.Name())
			}
		}
	}
	if len(undoing) > 0 {
		return undoing
	}
	return slices.DeleteFunc(near, undone)
}
