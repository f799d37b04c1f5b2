package length

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Stray is something in a sentence that looks like a length.
type Stray struct {
	Text string
	// Spelling is how a flag takes it, or empty if that cannot be told.
	Spelling string
	// Apart is true if it opens the sentence, or is one word that closes it, as a flag's value would.
	Apart bool
}

var numberWords = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")

const (
	shortUnit = `(?:s|secs?|m|h|hrs?|d|w|wks?|mos?|mths?|y|yrs?)`
	// "second" is left out: a second offence is no length.
	longUnit = `(?:seconds|mins?|minutes?|hours?|days?|weeks?|weekend|fortnights?|months?|years?)`
	digits   = `\d+(?:[.,]\d+)?`
)

var (
	inWords = `(?:` + strings.Join(numberWords, "|") +
		`|\w+teen|(?:twen|thir|for|fif|six|nine)ty|few|several|couple(?: of)?|half an?|an?|another)`
	// Each branch has one group: 7d, a week, for today, until Monday.
	strayPattern = regexp.MustCompile(`(?i)` +
		`(?:\b|for)((?:` + digits + `[ -]?(?:` + shortUnit + `|second|` + longUnit + `))+)\b` +
		`|\b((?:a )?` + inWords + `[ -](?:` + longUnit + `|hrs?|wks?|mths?|yrs?))\b` +
		`|\bfor (the ` + longUnit + `|today|tonight)\b` +
		`|\b((?:until|till?) (?:\d[\d:/.-]*|tomorrow|tonight|midnight|noon|next \w+|\w+day)|overnight)`)

	opening        = regexp.MustCompile(`(?i)^\W*(for\W*)?$`)
	closing        = regexp.MustCompile(`^\W*$`)
	numberThenUnit = regexp.MustCompile(`^(\d+[ -]?|[a-z]+[ -])([smhdwy][a-z]*)$`)
)

// Find returns the first thing in a sentence that may be meant as a length.
func Find(sentence string) (Stray, bool) {
	sentence = strings.Join(strings.Fields(sentence), " ")
	for _, match := range strayPattern.FindAllStringSubmatchIndex(sentence, -1) {
		span := slices.DeleteFunc(match[2:], func(at int) bool { return at < 0 }) // one group matches
		before, text, after := sentence[:span[0]], sentence[span[0]:span[1]], sentence[span[1]:]
		if tellsOfTheOffence(before, text, after) {
			continue
		}
		apart := opening.MatchString(before) || closing.MatchString(after) && !strings.Contains(text, " ")
		return Stray{Text: text, Spelling: spell(text), Apart: apart}, true
	}
	return guess(sentence)
}

func spell(text string) string {
	parts := numberThenUnit.FindStringSubmatch(strings.ToLower(text))
	if parts == nil || strings.HasSuffix(text, "M") || parts[2] == "weekend" {
		return ""
	}
	number, unit := strings.TrimRight(parts[1], " -"), parts[2]
	count, _ := strconv.Atoi(number) // 0 for a word
	count = cmp.Or(count, map[string]int{"a": 1, "an": 1}[number], slices.Index(numberWords, number))
	switch {
	case count < 1 || count > 9999:
		return ""
	case unit[0] == 'y':
		return strconv.Itoa(365*count) + "d"
	case strings.HasPrefix(unit, "mo"), strings.HasPrefix(unit, "mt"):
		return strconv.Itoa(30*count) + "d"
	}
	return strconv.Itoa(count) + unit[:1]
}
