package service

import (
	"cmp"
	"context"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// resultShown is how long the menu keeps a contest that is over.
const resultShown = 24 * time.Hour

// Contest finds one by its name, and says how it stands.
func (s *Service) Contest(ctx context.Context, name string) (db.ContestResult, error) {
	found, err := s.db.ContestResults(ctx, db.ContestFilter{Name: name, Limit: 1}, time.Now())
	if err != nil {
		return db.ContestResult{}, err
	} else if name == "" || len(found) == 0 {
		return db.ContestResult{}, refusal.New(refusal.NotFound, "there is no contest %.40q", name).
			WithAdvice("`contests` lists them")
	}
	return found[0], nil
}

// Contests lists them, the latest start first.
func (s *Service) Contests(ctx context.Context, actor identity.Actor, limit int) ([]db.ContestResult, error) {
	if err := s.settleBoardsIfUnattended(ctx, actor); err != nil {
		return nil, err
	}
	return s.db.ContestResults(ctx, db.ContestFilter{Limit: limit}, time.Now())
}

// RunningContest finds one that can be played, or says why it cannot.
func (s *Service) RunningContest(ctx context.Context, name string) (db.Contest, error) {
	c, err := s.Contest(ctx, name)
	switch {
	case err != nil || c.State == db.Running:
		return c.Contest, err
	case c.State == db.Upcoming:
		return c.Contest, refusal.New(refusal.Conflict,
			"%s has not started: it does at %s", c.Name, c.Starts.Format(identity.MinuteUTC))
	default:
		return c.Contest, refusal.New(refusal.Conflict, "%s is over (%s)", c.Name, c.State).
			WithAdvice("`top --contest %s` shows its result", c.Name)
	}
}

// Featured returns two at most: running ones before those to come, and those before any that has just ended.
func Featured(all []db.ContestResult, now time.Time) []db.ContestResult {
	const most = 2
	order := []db.ContestState{db.Running, db.Upcoming, db.Ended}
	place := func(c db.ContestResult) int { return slices.Index(order, c.StateAt(now)) }
	all = slices.DeleteFunc(slices.Clone(all), func(c db.ContestResult) bool { return place(c) < 0 })
	slices.SortStableFunc(all, func(a, b db.ContestResult) int {
		return cmp.Or(place(a)-place(b), a.Ends.Compare(b.Ends))
	})
	return all[:min(len(all), most)]
}
