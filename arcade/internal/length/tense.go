package length

import (
	"regexp"
	"strings"
)

// ending is how a reason speaks of its sanction's end.
const ending = `(?:expir\w+|ends?|ending|lift\w*|un-?(?:ban|block|restrict)\w*|should|will|to be|to last|review)`

var (
	clauseStart = regexp.MustCompile(`.*[,;:.(] ?`)
	aboutTheEnd = regexp.MustCompile(`(?i)\b` + ending + `\b`)

	pastBefore = regexp.MustCompile(`(?i)\b(every|per|than|under|the last|past) $`)
	pastAfter  = regexp.MustCompile(`(?i)^ (ago|old|earlier)\b`)
	rate       = regexp.MustCompile(`(?i)(\d \w+s|once|twice|times) an? \w+$`)

	// These go both ways, so they need a count or a past tense before them, or a time too short for a sanction.
	eitherWay = regexp.MustCompile(`(?i)\b(in|within|after|last) $`)
	deed      = regexp.MustCompile(`(?i)\b(\d+|\w+ed|twice|times|won|ate|got|made|sent|quit|left|came)\b`)
	inSeconds = regexp.MustCompile(`(?i)^[\d.,]+[ -]?(s|secs?|seconds?)$`)
)

// tellsOfTheOffence is true of the length in "300 apples in 20s", "warned 2 days ago" and "9 runs a day".
func tellsOfTheOffence(before, text, after string) bool {
	if pastBefore.MatchString(before) || pastAfter.MatchString(after) || rate.MatchString(before+text) {
		return true
	}
	clause := strings.TrimPrefix(before, clauseStart.FindString(before))
	return eitherWay.MatchString(clause) && !aboutTheEnd.MatchString(clause) &&
		(deed.MatchString(clause) || inSeconds.MatchString(text))
}
