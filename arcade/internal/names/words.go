package names

import (
	_ "embed" // for words.txt
	"slices"
	"strings"

	goaway "github.com/TwiN/go-away"
)

//go:embed words.txt
var wordsFile string

var (
	lists = parseLists(wordsFile)

	official = vocabulary{
		inside:     lists["official inside"],
		whole:      lists["official whole"],
		companions: lists["official companions"],
	}
	// We take go-away's words but not its detector, which drops separators and reads all digits as letters
	// before it looks inside words, and so refuses "player455".
	offensive = vocabulary{
		anywhere: lists["offensive anywhere"],
		inside: slices.DeleteFunc(
			slices.Concat(goaway.DefaultProfanities, goaway.DefaultFalseNegatives, lists["offensive inside"]),
			func(word string) bool {
				return slices.Contains(lists["offensive whole"], word) || slices.Contains(lists["mild"], word)
			}),
		whole:      lists["offensive whole"],
		companions: lists["offensive companions"],
	}
	innocent = slices.Concat(goaway.DefaultFalsePositives, lists["innocent"])
)

func parseLists(text string) map[string][]string {
	parsed := map[string][]string{}
	var heading string
	for line := range strings.Lines(text) {
		switch line[0] {
		case '#':
		case '[':
			heading = strings.Trim(line, "[]\r\n")
		default:
			parsed[heading] = append(parsed[heading], strings.Fields(line)...)
		}
	}
	return parsed
}

// A vocabulary is words to refuse, by where they count. words.txt explains each kind.
type vocabulary struct{ anywhere, inside, whole, companions []string }

func (v vocabulary) foundIn(s spelling) bool {
	standsAlone := func(at span) bool { return s.standsAlone(at, v.companions) }
	inside := func(at span) bool { return s.withinOneWord(at) && !s.isSyllable(at) || standsAlone(at) }
	return containsAny(s, v.anywhere, func(span) bool { return true }) ||
		containsAny(s, v.inside, inside) ||
		containsAny(s, v.whole, standsAlone)
}

// containsAny reports whether the name has one of the words at a span that counts, and not within an innocent word.
func containsAny(s spelling, words []string, counts func(span) bool) bool {
	for _, word := range words {
		for at := range s.find(word) {
			if counts(at) && !partOfInnocentWord(s, span{at.start, at.start + len(word)}) {
				return true
			}
		}
	}
	return false
}

// partOfInnocentWord reports whether the span lies within an innocent word that is spelt without repeats or separators.
func partOfInnocentWord(s spelling, part span) bool {
	for _, word := range innocent {
		for at := range s.find(word) {
			// An innocent word may be listed with a closing number, which is a break of its own: "ana1".
			letters := span{at.start, at.start + len(strings.TrimRight(word, digits))}
			plain := at.end-at.start == len(word) && s.withinOneWord(letters)
			if plain && at.start <= part.start && part.end <= at.end {
				return true
			}
		}
	}
	return false
}
