package names

import (
	"iter"
	"slices"
	"strings"
)

const (
	separators = "-_"
	digits     = "0123456789"
	// shortWord is the length up to which a word turns up inside many others by chance.
	shortWord = 4
)

func isLetter[C byte | rune](c C) bool    { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isUpper(c byte) bool                 { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool                 { return 'a' <= c && c <= 'z' }
func isDigit[C byte | rune](c C) bool     { return '0' <= c && c <= '9' }
func isSeparator[C byte | rune](c C) bool { return strings.ContainsRune(separators, rune(c)) }

// lookalikes gives the letters that a character is used in place of.
var lookalikes = [128]string{
	'0': "o", '1': "il", '3': "e", '4': "a", '5': "s", '6': "g", '7': "t", '8': "b", '9': "g",
	'I': "l", 'l': "i", 'v': "u", 'V': "u",
}

// A spelling is a name of the right form, in which to look for words however they are disguised.
type spelling struct{ typed, lower string }

// A span is the characters from start up to end.
type span struct{ start, end int }

func spell(name string) spelling { return spelling{name, strings.ToLower(name)} }

func (s spelling) readsAs(i int, letter byte) bool {
	return s.lower[i] == letter || strings.IndexByte(lookalikes[s.typed[i]], letter) >= 0
}

// find yields each span that spells the word, with lookalikes, separators or repeated letters.
func (s spelling) find(word string) iter.Seq[span] {
	return func(yield func(span) bool) {
		for start := range len(s.lower) - len(word) + 1 {
			if !s.readsAs(start, word[0]) {
				continue
			}
			// Bit n is set if the characters so far can be read as the word's first n+1 letters.
			reached := uint32(1)
			previous := s.lower[start]
			for i := start + 1; i < len(s.lower) && reached != 0; i++ {
				if isSeparator(s.lower[i]) {
					continue
				}
				// Two different letters are never a repeat, or "tilt" would be "tiit".
				mayRepeat := s.lower[i] == previous || isDigit(s.lower[i]) || isDigit(previous)
				reached = s.advance(i, word, reached, mayRepeat)
				previous = s.lower[i]
				at := span{start, i + 1}
				wholeWord := reached>>(len(word)-1) == 1
				if wholeWord && s.deliberate(at, word) && !yield(at) {
					return
				}
			}
		}
	}
}

// advance reads character i as the word's next letter, or as a repeat of its last. Bit n of reached, and of the result,
// is set if the word can be read as far as its letter n.
func (s spelling) advance(i int, word string, reached uint32, mayRepeat bool) uint32 {
	candidates := reached << 1
	if mayRepeat {
		candidates |= reached
	}
	var next uint32
	for n := range len(word) {
		if candidates>>n&1 == 1 && s.readsAs(i, word[n]) {
			next |= 1 << n
		}
	}
	return next
}

// deliberate rules out readings that arise by chance: a plain number as letters, and "mood" as a stretched "mod".
func (s spelling) deliberate(at span, word string) bool {
	text := s.lower[at.start:at.end]
	if !strings.ContainsFunc(text, isLetter) {
		return text == word
	}
	doubled := len(word) == 3 && len(text) == 4 && text[1] == text[2] && word[1] != word[2]
	return !doubled
}

// startsWith reports whether the name starts with one of the words, and accept is true of the rest of the name.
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

// withinOneWord reports whether the span lies within one word of the name, as "sh17" in "Josh17" does not.
func (s spelling) withinOneWord(at span) bool {
	for i := at.start + 1; i < at.end; i++ {
		if s.breaksAt(i) {
			return false
		}
	}
	return true
}

// isSyllable reports whether a vowel joins a short span to the rest of its word, as in "Akshita" and "Supaporn".
// English words that are run together seldom meet like that, unless the vowel is e.
func (s spelling) isSyllable(at span) bool {
	isVowel := func(i int) bool { return strings.IndexByte("aiou", s.lower[i]) >= 0 }
	joinedBefore := !s.breaksAt(at.start) && isVowel(at.start-1)
	joinedAfter := !s.breaksAt(at.end) && isVowel(at.end)
	return at.end-at.start <= shortWord && (joinedBefore || joinedAfter)
}

// standsAlone reports whether the span is a word to itself. Companion words may be run together with it, as in
// "modteam".
func (s spelling) standsAlone(at span, companions []string) bool {
	return s.wordStartsAt(at.start, companions) && s.wordEndsAt(at.end, companions)
}

// wordStartsAt reports whether a word can start at i: at a break, or after a number, a row of x's or a companion.
func (s spelling) wordStartsAt(i int, companions []string) bool {
	if s.breaksAt(i) {
		return true
	}
	before := s.lower[:i]
	afterNumber := isDigit(s.lower[i-1]) && isLetter(s.lower[i])
	if afterNumber || strings.Trim(before, "x") == "" {
		return true
	}
	return slices.ContainsFunc(companions, func(word string) bool {
		return strings.HasSuffix(before, word) && s.wordStartsAt(i-len(word), companions)
	})
}

// wordEndsAt reports whether a word or its plural can end at i: at a break, or before a number, a row of x's or a
// companion.
func (s spelling) wordEndsAt(i int, companions []string) bool {
	ends := func(i int) bool {
		if s.breaksAt(i) {
			return true
		}
		beforeNumber := isLetter(s.lower[i-1]) && isDigit(s.lower[i])
		return beforeNumber || strings.Trim(s.lower[i:], "x") == ""
	}
	rest := s.lower[i:]
	plural := strings.HasPrefix(rest, "s") || strings.HasPrefix(rest, "z")
	if ends(i) || plural && ends(i+1) {
		return true
	}
	return slices.ContainsFunc(companions, func(word string) bool {
		return strings.HasPrefix(rest, word) && s.wordEndsAt(i+len(word), companions)
	})
}
