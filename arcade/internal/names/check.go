// Package names says which names a player may take, and makes them up for new players.
package names

import (
	"slices"
	"strings"
	"unicode/utf8"

	"arcade.example/snake/arcade/internal/refusal"
)

// The limits of a name's length.
const (
	minLength = 3
	Max       = 16
)

// Check returns a [refusal.Error] that says why the name may not be taken, or nil. blocked is the operator's list, from
// [ParseWords].
func Check(name string, blocked []string) error {
	if err := CheckGiven(name); err != nil {
		return err
	}
	s := spell(name)
	switch {
	case offends(s):
		return refusal.New(refusal.Invalid, "that name may offend").
			WithAdvice("choose another, or if it is your own, ask a moderator for it")
	case slices.ContainsFunc(blocked, func(word string) bool { return containsBlocked(s, word) }):
		return refusal.New(refusal.Invalid, "that name has a word that this arcade does not allow").
			WithAdvice("choose another")
	}
	return nil
}

// CheckGiven is [Check] for a name that a moderator gives. They judge better than a list whether it offends.
func CheckGiven(name string) error {
	if err := checkForm(name); err != nil {
		return err
	}
	if looksOfficial(spell(name)) {
		return refusal.New(refusal.Invalid, "the name %s is reserved", name).WithAdvice("choose another")
	}
	return nil
}

func checkForm(name string) error {
	if length := utf8.RuneCountInString(name); length < minLength || length > Max {
		return refusal.New(refusal.Invalid, "a name has %d to %d characters, and that one has %d", minLength, Max, length)
	}
	for i, r := range name {
		if !isLetter(r) && !isDigit(r) && !isSeparator(r) {
			return refusal.New(refusal.Invalid, "a name takes only ASCII letters, digits, - and _, not %+q", r)
		}
		if i == 0 && !isLetter(r) {
			return refusal.New(refusal.Invalid, "a name starts with a letter, not %q", r)
		}
	}
	return nil
}

func looksOfficial(s spelling) bool {
	onlySeparators := func(rest string) bool { return strings.Trim(rest, separators) == "" }
	noLetters := func(rest string) bool { return !strings.ContainsFunc(rest, isLetter) }
	separatorNext := func(rest string) bool { return strings.IndexAny(rest, separators) == 0 }
	return official.foundIn(s) ||
		s.startsWith(lists["reserved"], onlySeparators) ||
		s.startsWith(lists["reserved numbered"], noLetters) ||
		s.startsWith(lists["reserved prefix"], separatorNext)
}

func offends(s spelling) bool {
	inName := func(number string) bool { return strings.Contains(s.lower, number) }
	return offensive.foundIn(s) || slices.ContainsFunc(lists["offensive numbers"], inName)
}
