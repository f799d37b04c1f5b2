package contests

import (
	"cmp"
	"regexp"
	"time"

	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/zone"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

const (
	maxDays       = 90
	furthestStart = 366 * 24 * time.Hour
)

var validName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{1,23}$`)

// Plan is what an organiser asks for.
type Plan struct {
	Name   string
	Mode   engine.Mode
	Starts time.Time
	Lasts  time.Duration
}

// NewContest returns the contest that the plan describes. A plan with no start begins now.
func (plan Plan) NewContest(now time.Time, in zone.Zone) (db.Contest, error) {
	if !validName.MatchString(plan.Name) {
		return db.Contest{}, refusal.New(refusal.Invalid,
			"%+.30q is not a contest's name, which is 2 to 24 letters, digits, - and _", plan.Name)
	}
	starts, err := checkStart(cmp.Or(plan.Starts, now), now, in)
	if err != nil {
		return db.Contest{}, err
	}
	ends, err := endAfter(starts, plan.Lasts)
	if err != nil {
		return db.Contest{}, err
	}
	return db.Contest{Name: plan.Name, Mode: plan.Mode, Starts: starts, Ends: ends}, nil
}

// Edit returns a contest with the plan's changes. Each field of the plan that is zero changes nothing.
func (plan Plan) Edit(was db.Contest, now time.Time, in zone.Zone) (db.Contest, error) {
	state := was.StateAt(now)
	switch {
	case state == db.Ended || state == db.Cancelled:
		return was, refusal.New(refusal.Conflict, "%s is over (%s), so it cannot be changed", was.Name, state)
	case state == db.Running && (plan.Mode != "" || !plan.Starts.IsZero()):
		return was, refusal.New(refusal.Conflict, "%s is running, so only --for can change", was.Name)
	}
	var err error
	edited := was
	edited.Mode = cmp.Or(plan.Mode, was.Mode)
	if !plan.Starts.IsZero() {
		if edited.Starts, err = checkStart(plan.Starts, now, in); err != nil {
			return was, err
		}
	}
	lasts := cmp.Or(plan.Lasts, was.Ends.Sub(was.Starts))
	if edited.Ends, err = endAfter(edited.Starts, lasts); err != nil {
		return was, err
	}
	if state == db.Running && edited.Ends.Before(db.EarliestEnd(now)) {
		elapsed := now.Sub(was.Starts).Round(time.Second)
		return was, refusal.New(refusal.Invalid, "--for counts from the start, which was %s ago", elapsed).
			WithAdvice("give more, or use `admin end-contest %s`", was.Name)
	}
	if edited.Mode == was.Mode && edited.Starts.Equal(was.Starts) && edited.Ends.Equal(was.Ends) {
		return was, refusal.New(refusal.Conflict, "%s is that way already, so nothing was changed", was.Name)
	}
	return edited, nil
}

// checkStart returns a start as it will be stored. An earlier time in the present minute counts as now.
func checkStart(start, now time.Time, in zone.Zone) (time.Time, error) {
	switch {
	case start.Before(now.Truncate(time.Minute)):
		return time.Time{}, refusal.New(refusal.Invalid,
			"%s is in the past: it is %s now. Give --at a later date, or leave it out",
			in.Moment(start), in.Moment(now))
	case start.Sub(now) > furthestStart:
		return time.Time{}, refusal.New(refusal.Invalid, "a contest starts within a year")
	case start.Before(now):
		start = now
	}
	return start.Truncate(time.Second), nil
}

// endAfter returns when a contest of that length ends, unless it is too short or too long.
func endAfter(start time.Time, lasts time.Duration) (time.Time, error) {
	if lasts < time.Second || lasts > maxDays*24*time.Hour {
		return time.Time{}, refusal.New(refusal.Invalid, "a contest lasts from 1s to %dd", maxDays)
	}
	return start.Add(lasts).Truncate(time.Second), nil
}
