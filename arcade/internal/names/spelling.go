package names

import (
	"iter"
	"slices"
	"strings"
)

const (
	separators = "-_"
	digits     = "0123456789"
)

func isLetter[C byte | rune](c C) bool    { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isUpper(c byte) bool                 { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool                 { return 'a' <= c && c <= 'z' }
func isDigit[C byte | rune](c C) bool     { return '0' <= c && c <= '9' }
func isSeparator[C byte | rune](c C) bool { return strings.ContainsRune(separators, rune(c)) }

// standsFor gives the letters that a character is used in place of.
var standsFor = [128]string{
	'0': "o", '1': "il", '3': "e", '4': "a", '5': "s", '6': "g", '7': "t", '8': "b", '9': "g",
	'I': "l", 'l': "i", 'v': "u", 'V': "u",
}

// A spelling is a name of the right form, in which to look for words however they are disguised.
type spelling struct{ typed, lower string }

// A span is the characters from start up to end.
type span struct{ start, end int }

func spell(name string) spelling { return spelling{name, strings.ToLower(name)} }

func (s spelling) reads(i int, letter byte) bool {
	return s.lower[i] == letter || strings.IndexByte(standsFor[s.typed[i]], letter) >= 0
}

// find yields each span that spells the word, with stand-ins, separators or repeated letters.
func (s spelling) find(word string) iter.Seq[span] {
	return func(yield func(span) bool) {
		for start := range len(s.lower) - len(word) + 1 {
			if !s.reads(start, word[0]) {
				continue
			}
			// Bit n is set if the characters so far can be read as the word's first n+1 letters.
			reached, previous := uint32(1), s.lower[start]
			for i := start + 1; i < len(s.lower) && reached != 0; i++ {
				if isSeparator(s.lower[i]) {
					continue
				}
				// Two different letters are never a repeat, or "tilt" would be "tiit".
				mayRepeat := s.lower[i] == previous || isDigit(s.lower[i]) || isDigit(previous)
				reached, previous = s.advance(i, word, reached, mayRepeat), s.lower[i]
				at := span{start, i + 1}
				if reached>>(len(word)-1) == 1 && s.meant(at, word) && !yield(at) {
					return
				}
			}
		}
	}
}

func (s spelling) advance(i int, word string, reached uint32, mayRepeat bool) uint32 {
	candidates := reached << 1
	if mayRepeat {
		candidates |= reached
	}
	var next uint32
	for n := range len(word) {
		if candidates>>n&1 == 1 && s.reads(i, word[n]) {
			next |= 1 << n
		}
	}
	return next
}

// meant rules out readings that arise by chance: a plain number as letters, and "mood" as a stretched "mod".
func (s spelling) meant(at span, word string) bool {
	text := s.lower[at.start:at.end]
	if !strings.ContainsFunc(text, isLetter) {
		return text == word
	}
	doubled := len(word) == 3 && len(text) == 4 && text[1] == text[2] && word[1] != word[2]
	return !doubled
}

// startsWith reports whether the name starts with one of the words, and goes on in a way that is accepted.
func (s spelling) startsWith(words []string, accept func(rest string) bool) bool {
	for _, word := range words {
		for at := range s.find(word) {
			if at.start == 0 && accept(s.lower[at.end:]) {
				return true
			}
		}
	}
	return false
}

// breaksAt reports whether a reader sees a new word begin at i: by a separator, a capital or a closing number.
func (s spelling) breaksAt(i int) bool {
	if i == 0 || i == len(s.typed) {
		return true
	}
	before, after := s.typed[i-1], s.typed[i]
	switch {
	case isSeparator(before) || isSeparator(after):
		return true
	case isUpper(after):
		return isLower(before) || i+1 < len(s.typed) && isLower(s.typed[i+1])
	case isLetter(before) && isDigit(after):
		rest := strings.TrimLeft(s.typed[i:], digits)
		return rest == "" || isSeparator(rest[0])
	}
	return false
}

// unbroken reports whether the span lies within one word of the name, as "sh17" in "Josh17" does not.
func (s spelling) unbroken(at span) bool {
	for i := at.start + 1; i < at.end; i++ {
		if s.breaksAt(i) {
			return false
		}
	}
	return true
}

// standsOut reports whether the span is a word to itself, but for companions that are run together with it.
func (s spelling) standsOut(at span, companions []string) bool {
	return s.opensAt(at.start, companions) && s.closesAt(at.end, companions)
}

func (s spelling) opensAt(i int, companions []string) bool {
	if s.breaksAt(i) || isDigit(s.lower[i-1]) && isLetter(s.lower[i]) || strings.Trim(s.lower[:i], "x") == "" {
		return true
	}
	return slices.ContainsFunc(companions, func(word string) bool {
		return strings.HasSuffix(s.lower[:i], word) && s.opensAt(i-len(word), companions)
	})
}

func (s spelling) closesAt(i int, companions []string) bool {
	ends := func(i int) bool {
		return s.breaksAt(i) || isLetter(s.lower[i-1]) && isDigit(s.lower[i]) || strings.Trim(s.lower[i:], "x") == ""
	}
	if plural := i < len(s.lower) && strings.IndexByte("sz", s.lower[i]) >= 0; ends(i) || plural && ends(i+1) {
		return true
	}
	return slices.ContainsFunc(companions, func(word string) bool {
		return strings.HasPrefix(s.lower[i:], word) && s.closesAt(i+len(word), companions)
	})
}
