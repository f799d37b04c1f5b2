package length

import (
	"regexp"
	"strings"
)

const (
	month = `(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|` +
		`oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)`
	dayOfMonth = `\d\d?(?:st|nd|rd|th)?`
	date       = `(?:\d{4}[-/.]\d\d?[-/.]\d\d?(?:T[\d:]+Z?)?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d|` +
		month + ` ?` + dayOfMonth + `|` + dayOfMonth + ` of ` + month + `)`
	when = `(?:` + date + `|` + dayOfMonth + ` ?` + month + `|` + month +
		`|(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|tomorrow|tonight|midnight|next \w+` +
		`|(?:the )?(?:` + dayOfMonth + `|end of \w+|weekend|morning|evening|new year|spring|summer|autumn|winter)` +
		`|christmas|xmas|easter)`
)

var (
	// An end: until March, expires on Friday, or a date that does not say when the offence was.
	namedEnd = regexp.MustCompile(`(?i)\b(?:(?:un)?till?|through|thru|` + ending + `(?: on| at| in| by)?) ` +
		when + `\b`)
	bareDate = regexp.MustCompile(`(?i)\b((?:on|since|from|of) (?:the )?)?` + date + `\b` +
		`|^(?:for )?` + dayOfMonth + ` ` + month + `\b`)

	// A number with something after it that may be a unit: 1h30, 7dd, 7 dyas, for a wek.
	lostUnit   = regexp.MustCompile(`(?i)\b\d+([wdhm])\d+\b`)
	doubled    = regexp.MustCompile(`(?i)\b(\d+)(ss+|mm+|hh+|dd+|ww+|[hdw]s)\b`)
	numberWord = regexp.MustCompile(`(?i)\b(?:(\d+) ?|for (an?|` + strings.Join(numberWords, "|") + `) )([a-z]{3,})\b`)

	// A number alone, where a length would stand. One that counts something is followed by a plural.
	bareOpening = regexp.MustCompile(`(?i)^\W*(for\W*)?(\d+)[,;:)]?(?: (\S+)|$)`)
	bareClosing = regexp.MustCompile(`(?i)(?:\bfor |[,;:] | \()(\d+)\W*$`)
	plural      = regexp.MustCompile(`(?i)[^\Wsui]s\W*$`)
)

var smallerUnit = map[string]string{"w": "d", "d": "h", "h": "m", "m": "s"}

// guess finds what is no length as it stands, but may be meant as one. It is too unsure to call any [Stray.Apart].
func guess(sentence string) (Stray, bool) {
	if end := namedEnd.FindString(sentence); end != "" {
		return Stray{Text: end}, true
	}
	for _, match := range bareDate.FindAllStringSubmatch(sentence, -1) {
		if match[1] == "" {
			return Stray{Text: match[0]}, true
		}
	}
	if stray, found := guessUnit(sentence); found {
		return stray, true
	}
	first := bareOpening.FindStringSubmatch(sentence)
	if first != nil && (first[1] != "" || !plural.MatchString(first[3])) {
		return Stray{Text: first[2], Spelling: spell(first[2] + "d")}, true
	}
	if match := bareClosing.FindStringSubmatch(sentence); match != nil {
		return Stray{Text: match[1], Spelling: spell(match[1] + "d")}, true
	}
	return Stray{}, false
}

func guessUnit(sentence string) (Stray, bool) {
	lower := strings.ToLower(sentence)
	for _, match := range lostUnit.FindAllStringSubmatch(lower, -1) {
		if before, after, _ := strings.Cut(lower, match[0]); !tellsOfTheOffence(before, match[0], after) {
			return Stray{Text: match[0], Spelling: match[0] + smallerUnit[match[1]]}, true
		}
	}
	if match := doubled.FindStringSubmatch(lower); match != nil {
		return Stray{Text: match[0], Spelling: spell(match[1] + match[2][:1])}, true
	}
	for _, match := range numberWord.FindAllStringSubmatch(lower, -1) {
		before, after, _ := strings.Cut(lower, match[0])
		// After "for a", a word with one letter changed is more likely another word.
		unit := misspeltUnit(match[3], match[1] != "")
		if unit != "" && !tellsOfTheOffence(before, match[0], after) {
			return Stray{Text: match[0], Spelling: spell(match[1] + match[2] + " " + unit)}, true
		}
	}
	return Stray{}, false
}

// misspeltUnit returns the unit that a word would be, but for the order of its letters and one too many or too few.
func misspeltUnit(word string, orOneChanged bool) string {
	for unit := range strings.FieldsSeq("day days week weeks hour hours month months minute minutes year years") {
		extra, missing := 0, unit
		for _, letter := range word {
			before, after, found := strings.Cut(missing, string(letter))
			if missing = before + after; !found {
				extra++
			}
		}
		slips := extra + len(missing)
		if word != unit && word[0] == unit[0] && (slips <= 1 || orOneChanged && extra == 1 && slips == 2) {
			return unit
		}
	}
	return ""
}
