// Package length reads lengths of time as people type them in a flag.
package length

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Day is always 24 hours.
const Day = 24 * time.Hour

var (
	longUnits = regexp.MustCompile(`[\d.]+[dw]`)
	// A capital M is plainly minutes only after a longer unit, as in 1H30M.
	minuteOrMonth = regexp.MustCompile(`^\+?[\d.]+M($|[\d.])`)
	bareNumber    = regexp.MustCompile(`^\d+$`)
	wellFormed    = regexp.MustCompile(`(?i)^(\d+[smhdw])+$`)
)

// Parse reads what [time.ParseDuration] does, and days and weeks, in any letter case. No length is negative.
func Parse(text string) (time.Duration, error) {
	if minuteOrMonth.MatchString(text) {
		return 0, errors.New("minute or month? Write m for minutes, and 30d for a month")
	}
	standard := longUnits.ReplaceAllStringFunc(strings.ToLower(text), inHours)
	length, err := time.ParseDuration(standard)
	switch {
	case err == nil && length < 0:
		return 0, errors.New("it must be 0 or more")
	case err == nil:
		return length, nil
	case bareNumber.MatchString(text):
		return 0, fmt.Errorf("give it a unit, as in %sm, %[1]sh, %[1]sd or %[1]sw", text)
	case wellFormed.MatchString(text):
		return 0, errors.New("it is too long: no length reaches 293 years")
	}
	return 0, errors.New("write a length such as 90s, 30m, 2h, 7d or 2w")
}

// inHours rewrites days or weeks as hours: "2d" becomes "48h".
func inHours(part string) string {
	number := part[:len(part)-1]
	unit := Day
	if strings.HasSuffix(part, "w") {
		unit *= 7
	}
	count, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return part
	}
	return strconv.FormatFloat(count*unit.Hours(), 'f', -1, 64) + "h"
}
