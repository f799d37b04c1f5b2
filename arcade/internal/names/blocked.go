package names

import (
	"slices"
	"strings"
	"unicode"

	"arcade.example/snake/arcade/internal/refusal"
)

const maxBlocked = 200

// ParseWords reads an operator's blocked words, separated by commas or spaces.
// It returns them in lower case, sorted, and each once.
func ParseWords(text string) ([]string, error) {
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	for i, word := range words {
		for _, r := range word {
			if !isLetter(r) && !isDigit(r) {
				return nil, refusal.New(refusal.Invalid, "a blocked word takes only ASCII letters and digits, not %+q", r)
			}
		}
		if len(word) < minLength || len(word) > Max {
			return nil, refusal.New(refusal.Invalid,
				"a blocked word has %d to %d characters, and word %d has %d", minLength, Max, i+1, len(word))
		}
		words[i] = strings.ToLower(word)
	}
	slices.Sort(words)
	words = slices.Compact(words)
	if len(words) > maxBlocked {
		return nil, refusal.New(refusal.Invalid, "at most %d words can be blocked, and that is %d", maxBlocked, len(words))
	}
	return words, nil
}

// containsBlocked makes no exception for innocent words, since an operator may block one of those.
func containsBlocked(s spelling, word string) bool {
	if word == "" {
		return false
	}
	for at := range s.find(word) {
		if s.standsAlone(at, offensive.companions) || len(word) > shortWord && s.withinOneWord(at) {
			return true
		}
	}
	return false
}
