// Package contests finds contests, which are public, and holds the rules for when one may start and end.
// Opening or changing a contest is a moderator's logged action, so that is in package moderation.
package contests

import (
	"context"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/zone"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

const (
	// Whoever ends a contest waits up to endTimeout for its last runs, and looks at its result every endCheckInterval.
	endTimeout       = 5 * time.Second
	endCheckInterval = 100 * time.Millisecond
)

// Settle clears away whatever keeps a board or a result from being final, if the actor may have no server to do so.
type Settle func(context.Context, identity.Actor) error

// Service holds the use cases.
type Service struct {
	db     *db.DB
	settle Settle
}

// New returns the service.
func New(database *db.DB, settle Settle) *Service {
	return &Service{db: database, settle: settle}
}

// List returns contests, the latest start first.
func (s *Service) List(ctx context.Context, actor identity.Actor, limit int) ([]db.ContestResult, error) {
	if err := s.settle(ctx, actor); err != nil {
		return nil, err
	}
	return s.db.ContestResults(ctx, db.ContestFilter{Limit: limit}, time.Now())
}

// Find returns the contest with that name, and how it stands.
func (s *Service) Find(ctx context.Context, name string) (db.ContestResult, error) {
	found, err := s.db.ContestResults(ctx, db.ContestFilter{Name: name, Limit: 1}, time.Now())
	if err != nil {
		return db.ContestResult{}, err
	}
	if name == "" || len(found) == 0 {
		return db.ContestResult{}, refusal.New(refusal.NotFound, "there is no contest %.40q", name).
			WithAdvice("`contests` lists them")
	}
	return found[0], nil
}

// FindRunning returns a contest that can be played, or says why it cannot.
func (s *Service) FindRunning(ctx context.Context, name string, in zone.Zone) (db.Contest, error) {
	c, err := s.Find(ctx, name)
	if err != nil {
		return db.Contest{}, err
	}
	switch c.State {
	case db.Running:
		return c.Contest, nil
	case db.Upcoming:
		starts := in.Moment(c.Starts)
		return db.Contest{}, refusal.New(refusal.Conflict, "%s has not started: it does at %s", c.Name, starts)
	default:
		return db.Contest{}, refusal.New(refusal.Conflict, "%s is over (%s)", c.Name, c.State).
			WithAdvice("`top --contest %s` shows its result", c.Name)
	}
}

// Finalists returns the first entries of a contest that has ended, as many as a match has seats. Of players who tie for
// the last seat, it goes to whoever scored first.
func (s *Service) Finalists(ctx context.Context, name string) ([]db.Entry, error) {
	c, err := s.Find(ctx, name)
	switch {
	case err != nil:
		return nil, err
	case c.State == db.Running:
		return nil, refusal.New(refusal.Conflict, "%s is still running, so its top six may change", c.Name).
			WithAdvice("wait, or use `admin end-contest %s`", c.Name)
	case c.State != db.Ended:
		return nil, refusal.New(refusal.Conflict, "%s is %s, so it has no final", c.Name, c.State)
	case !c.HasAllRuns():
		return nil, refusal.New(refusal.Conflict, "the last runs of %s are still being saved", c.Name).
			WithAdvice("try again in a moment")
	case c.Players < 2:
		return nil, refusal.New(refusal.Conflict, "a final takes two players, and %s has %d", c.Name, c.Players)
	}
	top, err := s.db.Top(ctx, c.Board(), engine.MaxSnakes, 0)
	return top.Entries, err
}

// AwaitEnd returns once a contest that was told to end has done so, and its last runs are in or are taking too long.
func (s *Service) AwaitEnd(ctx context.Context, name string) {
	deadline := time.Now().Add(endTimeout)
	for time.Now().Before(deadline) {
		c, err := s.Find(ctx, name)
		if err != nil || c.HasAllRuns() {
			return
		}
		time.Sleep(endCheckInterval)
	}
}
