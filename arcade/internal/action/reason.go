package action

import (
	"regexp"
	"slices"
	"strings"

	"arcade.example/snake/arcade/internal/plaintext"
)

// LooksLikeFlag reports whether a word starts with dashes and a letter. That includes the long dashes that phones
// and word processors make of two hyphens.
var LooksLikeFlag = regexp.MustCompile(`^[\p{Pd}\x{2212}]+[a-zA-Z]`).MatchString

// FlagIn returns the first word of a reason that looks like a flag. Callers refuse such a word, since it
// would be stored as text and have no effect.
func FlagIn(reason string) (word string, found bool) {
	words := strings.Fields(plaintext.Clean(reason))
	if i := slices.IndexFunc(words, LooksLikeFlag); i >= 0 {
		return words[i], true
	}
	return "", false
}
