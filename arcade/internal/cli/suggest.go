package cli

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"arcade.example/snake/db"
)

// negation matches a word such as "unhide", and captures its stem.
var negation = regexp.MustCompile(`^(?:un|dis|de)[-_]?(.{3,})`)

// suggestions returns the subcommands that an unknown word may mean. By
// spelling alone, "unhide" would be nearest to the very command that it undoes.
func suggestions(cmd *cobra.Command, word string) []string {
	cmd.SuggestionsMinimumDistance = 2
	near := cmd.SuggestionsFor(word)
	// Most short words that begin with "un" are close to undo and unvoid, so those two are the last resort.
	lastResort := func(name string) bool { return name == undoName || name == string(db.ActionUnvoid) }
	if others := slices.DeleteFunc(slices.Clone(near), lastResort); len(others) > 0 {
		near = others
	}
	negated := negation.FindStringSubmatch(strings.ToLower(word))
	if negated == nil {
		return near
	}
	stem := negated[1]
	hasStem := func(name string) bool { return strings.HasPrefix(name, stem) }
	var opposites []string
	for _, child := range cmd.Commands() {
		name := db.Action(child.Name())
		if name.Opposite() != name && hasStem(string(name.Opposite())) {
			opposites = append(opposites, child.Name())
		}
	}
	if len(opposites) > 0 {
		return opposites
	}
	return slices.DeleteFunc(near, hasStem)
}
