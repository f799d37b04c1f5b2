// Package zone is the time zone that an arcade's people read and type times in. Days, and times in JSON, stay on UTC.
package zone

import (
	"cmp"
	"path"
	"regexp"
	"strings"
	"time"
	_ "time/tzdata" // A container may have no zones of its own.

	"arcade.example/snake/arcade/internal/refusal"
)

const minuteLayout = "2006-01-02 15:04"

// Zone is a time zone. The zero Zone is UTC.
type Zone struct{ location *time.Location }

var (
	// A zone's name starts with a capital, unlike a system's own files, such as localtime.
	nameForm = regexp.MustCompile(`^[A-Z][\w/+-]{1,40}$`)
	word     = regexp.MustCompile(`[a-z]+`)
)

// Parse finds a zone by its IANA name. Most can be typed in any letter case.
func Parse(name string) (Zone, error) {
	capitalised := word.ReplaceAllStringFunc(strings.ToLower(name), func(word string) string {
		return strings.ToUpper(word[:1]) + word[1:]
	})
	for _, spelling := range []string{name, strings.ToUpper(name), capitalised} {
		if !nameForm.MatchString(spelling) {
			continue
		}
		if location, err := time.LoadLocation(spelling); err == nil && location != time.Local {
			return Zone{location}, nil
		}
	}
	return Zone{}, refusal.New(refusal.Invalid, "there is no time zone %.40q", name).
		WithAdvice("give its IANA name, such as Europe/Berlin, America/New_York or UTC")
}

// Location is never nil.
func (z Zone) Location() *time.Location { return cmp.Or(z.location, time.UTC) }

func (z Zone) String() string { return z.Location().String() }

// MarshalText gives the zone's name.
func (z Zone) MarshalText() ([]byte, error) { return []byte(z.String()), nil }

// Place names the zone over a table, as in New York. An abbreviation would not do, as it changes with the seasons.
func (z Zone) Place() string {
	name := z.String()
	if strings.HasPrefix(name, "Etc/") { // These count their hours the other way round, so they need their whole name.
		return name
	}
	return strings.ReplaceAll(path.Base(name), "_", " ")
}

// In returns the same moment on the zone's clock.
func (z Zone) In(t time.Time) time.Time { return t.In(z.Location()) }

// Stamp gives a time for a table, or a dash for none.
func (z Zone) Stamp(t time.Time) string {
	if t.IsZero() {
		return "-"
	}
	return z.In(t).Format(minuteLayout)
}

// Moment gives a time for a sentence, with its zone.
func (z Zone) Moment(t time.Time) string { return z.In(t).Format(minuteLayout + " MST") }

// Term says how long a sanction lasts.
func (z Zone) Term(until time.Time) string {
	if until.IsZero() {
		return "for good"
	}
	return "until " + z.Moment(until)
}

// WithEnd adds "until" and the end to a word such as "blocked". It adds nothing if the end is zero.
func (z Zone) WithEnd(state string, until time.Time) string {
	if until.IsZero() {
		return state
	}
	return state + " " + z.Term(until)
}
