package cli

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"arcade.example/snake/db"
)

var negation = regexp.MustCompile(`^(?:un|dis|de)[-_]?(.{3,})`)

// suggestions returns the subcommands that an unknown word may mean. By
// spelling alone, "unhide" would be nearest to the very command that it undoes.
func suggestions(cmd *cobra.Command, word string) []string {
	cmd.SuggestionsMinimumDistance = 2
	near := cmd.SuggestionsFor(word)
	// Most short words that begin with "un" are near to these.
	short := func(name string) bool { return name == undoName || name == string(db.ActionUnvoid) }
	if others := slices.DeleteFunc(slices.Clone(near), short); len(others) > 0 {
		near = others
	}
	negated := negation.FindStringSubmatch(strings.ToLower(word))
	if negated == nil {
		return near
	}
	undone := func(name string) bool { return strings.HasPrefix(name, negated[1]) }
	var undoing []string
	for _, child := range cmd.Commands() {
		name := db.Action(child.Name())
		if name.Opposite() != name && undone(string(name.Opposite())) {
			undoing = append(undoing, child.Name())
		}
	}
	if len(undoing) > 0 {
		return undoing
	}
	return slices.DeleteFunc(near, undone)
}
