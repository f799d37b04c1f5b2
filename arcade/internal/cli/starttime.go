package cli

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"
)

func badStart(text string) error {
	return Usage("--at: %.40q is not understood: write a time of 24 hours, as in 18:00 or 2026-12-01T18:00, "+
		"or with its offset, as in 18:00Z, 18:00+01:00 or 18:00-08:00", text)
}

// startPattern matches a date, a time of day or both. Its groups are the date, HH:MM, the seconds, UTC, the offset, and
// another zone's abbreviation.
var startPattern = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)?[T ]?(?:(\d\d?:\d\d)(:\d\d(?:\.\d+)?)? ?` +
	`(?:(UTC|Z)?([+-][01]\d(?::?[0-5]\d)?)?|([A-Z]{3,5})))?$`)

// parseStart reads a time in the zone of now, unless it gives UTC or an offset. A time with no date is on today's date
// there. It may end in that zone's abbreviation, as the times that we print do.
func parseStart(text string, now time.Time) (start time.Time, err error) {
	text = strings.Trim(text, `"' `)
	if strings.EqualFold(text, "now") {
		return now, nil
	}
	parts := startPattern.FindStringSubmatch(strings.ToUpper(text))
	if parts == nil || parts[1]+parts[2] == "" {
		return time.Time{}, badStart(text)
	}
	utc, offset, abbreviation := parts[4], parts[5], parts[6]
	location := now.Location()
	if utc+offset != "" {
		if location, err = parseOffset(offset); err != nil {
			return time.Time{}, badStart(text)
		}
	}
	date := cmp.Or(parts[1], now.In(location).Format(time.DateOnly))
	clock := cmp.Or(parts[2], "00:00") + cmp.Or(parts[3], ":00")
	reading, err := time.Parse(time.DateTime, date+" "+clock)
	if err != nil || reading.IsZero() {
		return time.Time{}, badStart(text)
	}
	moments := slices.DeleteFunc(whenClocksRead(reading, location), func(moment time.Time) bool {
		return abbreviation != "" && moment.Format("MST") != abbreviation
	})
	switch {
	case len(moments) == 1:
		return moments[0], nil
	case abbreviation != "":
		return time.Time{}, badStart(text)
	}
	example := reading.Format("2006-01-02T15:04") + reading.In(location).Format("-07:00")
	return time.Time{}, Usage("--at: the clocks change in %s, so %.40q comes twice or never: add its offset, as in %s",
		location, text, example)
}

// whenClocksRead returns the moments at which a place's clocks show what UTC's do at reading. Around a change of the
// clocks there may be none, or two.
func whenClocksRead(reading time.Time, place *time.Location) (moments []time.Time) {
	_, before := reading.AddDate(0, 0, -1).In(place).Zone()
	_, after := reading.AddDate(0, 0, +1).In(place).Zone()
	for _, offset := range slices.Compact([]int{before, after}) {
		moment := reading.Add(-time.Duration(offset) * time.Second).In(place)
		if _, inForce := moment.Zone(); inForce == offset {
			moments = append(moments, moment)
		}
	}
	return moments
}

// parseOffset reads +05:30, +0530 or +05. An empty offset is UTC.
func parseOffset(text string) (*time.Location, error) {
	if text == "" {
		return time.UTC, nil
	}
	const layout = "-0700"
	digits := strings.ReplaceAll(text, ":", "")
	parsed, err := time.ParseInLocation(layout[:len(digits)], digits, time.UTC)
	return parsed.Location(), err
}
