package action

import (
	"regexp"
	"slices"
	"strings"

	"arcade.example/snake/arcade/internal/length"
	"arcade.example/snake/arcade/internal/plaintext"
)

// Mistake is how a reason came to hold what is no part of it.
type Mistake uint8

// A LostLength would leave a sanction for good. A SecondLength comes after one that was given, and an
// UnwantedLength with an action that takes none.
const (
	Flag Mistake = iota + 1
	LostLength
	SecondLength
	UnwantedLength
)

// Slip is a part of a reason that would be stored as words, and do nothing.
type Slip struct {
	Mistake
	Text string
	// Spelling is how --for takes a length, if that can be told.
	Spelling string
}

// LooksLikeFlag also knows the dashes that phones and word processors make of two hyphens.
var LooksLikeFlag = regexp.MustCompile(`^[\p{Pd}\x{2212}]+[a-zA-Z]`).MatchString

// FindSlip checks a reason as it would be stored, wherever it was typed. Where no length is expected, or one
// was given, a reason may still mention one in passing.
func (a Action) FindSlip(reason string, lengthGiven bool) (Slip, bool) {
	words := strings.Fields(plaintext.Clean(reason))
	flag := slices.IndexFunc(words, LooksLikeFlag)
	stray, found := length.Find(strings.Join(words, " "))
	// People expect a kick to keep someone out for a while.
	expected := !lengthGiven && (a.TakesLength || a.On == Visitor)
	found = found && (expected || stray.Apart)
	switch {
	case flag == 0, flag > 0 && !found:
		return Slip{Mistake: Flag, Text: words[flag]}, true
	case !found:
		return Slip{}, false
	case !a.TakesLength:
		return Slip{Mistake: UnwantedLength, Text: stray.Text}, true
	case lengthGiven:
		return Slip{Mistake: SecondLength, Text: stray.Text}, true
	}
	return Slip{LostLength, stray.Text, stray.Spelling}, true
}
