package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

const (
	maxContestDays  = 90
	furthestContest = 366 * 24 * time.Hour
	// Whoever ends a contest waits so long for its last runs, and looks at its result so often.
	endPatience, endCheck = 5 * time.Second, 100 * time.Millisecond
)

var contestName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{1,23}$`)

// ContestPlan is what an organiser asks for.
type ContestPlan struct {
	Name string
	// For a new contest a zero start is now. In an edit, each field that is zero stays as it is.
	Mode   engine.Mode
	Starts time.Time
	Lasts  time.Duration
}

// OpenContest stores a new one.
func (s *Service) OpenContest(ctx context.Context, actor identity.Actor, plan ContestPlan) ([]LogEntry, error) {
	me, err := s.staff(ctx, actor)
	if err != nil {
		return nil, err
	}
	if !contestName.MatchString(plan.Name) {
		return nil, refusal.New(refusal.Invalid,
			"%+.30q is not a contest's name, which is 2 to 24 letters, digits, - and _", plan.Name)
	}
	now := time.Now()
	contest := db.Contest{Name: plan.Name, Mode: plan.Mode}
	if contest.Starts, err = checkStart(cmp.Or(plan.Starts, now), now); err != nil {
		return nil, err
	}
	if contest.Ends, err = checkLength(contest.Starts, plan.Lasts); err != nil {
		return nil, err
	}
	act := contestAct(db.ActionContest, contest, now)
	logged, err := s.carryOut(ctx, me, []db.Act{act}, func(signer db.PlayerID) ([]db.LogEntry, error) {
		act.Actor = signer
		return s.db.OpenContest(ctx, act, contest)
	})
	switch {
	case errors.Is(err, db.ErrContestTaken):
		err = refusal.New(refusal.Conflict, "the name %s is taken by another contest, whose result stays", contest.Name).
			WithAdvice("choose another")
	case errors.Is(err, db.ErrTooManyContests):
		err = refusal.New(refusal.TooMany, "%d contests are running or to come, which is the limit", db.MaxContestsAhead)
	}
	return logged, err
}

// EditContest changes one that has not started, or the length of one that is running.
func (s *Service) EditContest(ctx context.Context, actor identity.Actor, plan ContestPlan) ([]LogEntry, error) {
	me, err := s.staff(ctx, actor)
	if err != nil {
		return nil, err
	}
	was, err := s.Contest(ctx, plan.Name)
	if err != nil {
		return nil, err
	}
	now := time.Now()
	edited, err := plan.applyTo(was.Contest, now)
	if err != nil {
		return nil, err
	}
	if edited.Mode == was.Mode && edited.Starts.Equal(was.Starts) && edited.Ends.Equal(was.Ends) {
		return nil, refusal.New(refusal.Conflict, "%s is that way already, so nothing was changed", was.Name)
	}
	act := contestAct(db.ActionEditContest, edited, now)
	logged, err := s.carryOut(ctx, me, []db.Act{act}, func(signer db.PlayerID) ([]db.LogEntry, error) {
		act.Actor = signer
		return s.db.EditContest(ctx, act, was.Contest, edited)
	})
	if errors.Is(err, db.ErrContestChanged) {
		err = refusal.New(refusal.Conflict, "someone else has just changed %s", was.Name).
			WithAdvice("`contests` shows how it stands")
	}
	return logged, err
}

func (plan ContestPlan) applyTo(c db.Contest, now time.Time) (_ db.Contest, err error) {
	state := c.StateAt(now)
	switch {
	case state == db.Ended || state == db.Cancelled:
		return c, refusal.New(refusal.Conflict, "%s is over (%s), so it cannot be changed", c.Name, state)
	case state == db.Running && (plan.Mode != "" || !plan.Starts.IsZero()):
		return c, refusal.New(refusal.Conflict, "%s is running, so only --for can change", c.Name)
	}
	lasts := cmp.Or(plan.Lasts, c.Ends.Sub(c.Starts))
	c.Mode = cmp.Or(plan.Mode, c.Mode)
	if !plan.Starts.IsZero() {
		if c.Starts, err = checkStart(plan.Starts, now); err != nil {
			return c, err
		}
	}
	if c.Ends, err = checkLength(c.Starts, lasts); err != nil {
		return c, err
	}
	if state == db.Running && c.Ends.Before(db.EarliestEnd(now)) {
		return c, refusal.New(refusal.Invalid,
			"--for counts from the start, which was %s ago", now.Sub(c.Starts).Round(time.Second)).
			WithAdvice("give more, or use `admin end-contest %s`", c.Name)
	}
	return c, nil
}

// checkStart takes any time in the present minute for now.
func checkStart(start, now time.Time) (time.Time, error) {
	switch {
	case start.Before(now.Truncate(time.Minute)):
		return start, refusal.New(refusal.Invalid,
			"%s is in the past: it is %s now. Give --at a later date, or leave it out",
			start.UTC().Format(identity.MinuteUTC), now.UTC().Format(identity.MinuteUTC))
	case start.Sub(now) > furthestContest:
		return start, refusal.New(refusal.Invalid, "a contest starts within a year")
	case start.Before(now):
		start = now
	}
	return start.Truncate(time.Second), nil
}

// checkLength returns the end.
func checkLength(start time.Time, lasts time.Duration) (time.Time, error) {
	if lasts < time.Second || lasts > maxContestDays*24*time.Hour {
		return time.Time{}, refusal.New(refusal.Invalid, "a contest lasts from 1s to %dd", maxContestDays)
	}
	return start.Add(lasts).Truncate(time.Second), nil
}

func contestAct(action db.Action, c db.Contest, now time.Time) db.Act {
	return db.Act{At: now, Action: action, Subject: c.Name, Until: c.Ends,
		Reason: fmt.Sprintf("%s, from %s", c.Mode, c.Starts.UTC().Format(identity.MinuteUTC))}
}

// awaitEnd returns once a contest that was told to end has done so, and its last runs are in or are taking too long.
func (s *Service) awaitEnd(ctx context.Context, name string) {
	for deadline := time.Now().Add(endPatience); time.Now().Before(deadline); time.Sleep(endCheck) {
		c, err := s.Contest(ctx, name)
		if err != nil || c.HasAllRuns() {
			return
		}
	}
}
