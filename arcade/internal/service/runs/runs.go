// Package runs holds what players do with finished runs and matches: list, replay, withdraw and report them.
package runs

import (
	"context"
	"errors"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/resume"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/db"
)

// Service holds the use cases.
type Service struct {
	db            *db.DB
	guard         *access.Guard
	archive       *Archive
	refreshVisits func(context.Context, ...db.Fingerprint)
}

// New returns the service. It calls refreshVisits with the keys whose visits on this node are out of date.
func New(
	database *db.DB, guard *access.Guard, archive *Archive, refreshVisits func(context.Context, ...db.Fingerprint),
) *Service {
	return &Service{db: database, guard: guard, archive: archive, refreshVisits: refreshVisits}
}

// MyRuns lists the actor's runs, newest first.
func (s *Service) MyRuns(ctx context.Context, actor identity.Actor, before db.RunID, limit int) ([]db.Run, error) {
	me, err := s.guard.Self(ctx, actor)
	if err != nil || me.ID == 0 {
		return []db.Run{}, err
	}
	stored, err := s.db.Runs(ctx, db.RunFilter{Player: me.ID, Before: before, Limit: limit})
	if err != nil {
		return nil, err
	}
	mine := make([]db.Run, len(stored))
	for i, run := range stored {
		mine[i] = MarkResumable(run)
	}
	return mine, nil
}

// MarkResumable returns the run with its Resumable field filled in.
func MarkResumable(run db.Run) db.Run {
	run.Resumable = resume.Resumable(run, time.Now())
	return run
}

// Run returns a run that the actor may see, without its record.
func (s *Service) Run(ctx context.Context, actor identity.Actor, id db.RunID) (db.Run, error) {
	me, err := s.guard.Self(ctx, actor)
	if err != nil {
		return db.Run{}, err
	}
	return s.archive.VisibleRun(ctx, me, id)
}

// Game returns a run or a match that the actor may see.
func (s *Service) Game(ctx context.Context, actor identity.Actor, id db.GameID) (Game, error) {
	me, err := s.guard.Self(ctx, actor)
	if err != nil {
		return Game{}, err
	}
	return s.archive.VisibleGame(ctx, me, id)
}

// Replay returns a run that the actor may see, with its record.
func (s *Service) Replay(ctx context.Context, actor identity.Actor, id db.RunID) (Replay, error) {
	me, err := s.guard.Self(ctx, actor)
	if err != nil {
		return Replay{}, err
	}
	run, err := s.archive.VisibleRun(ctx, me, id)
	if err != nil {
		return Replay{}, err
	}
	return s.archive.Replay(ctx, actor, me, run)
}

// TakeTurn waits until the actor's address has no other costly work under way, so that no address can keep more than
// one processor busy. The turn lasts until done is called, and must not be held while waiting for the client.
func (s *Service) TakeTurn(ctx context.Context, actor identity.Actor) (done func(), err error) {
	return s.archive.takeTurn(ctx, actor)
}

// Withdraw takes one of the actor's runs off the boards, for good.
func (s *Service) Withdraw(ctx context.Context, actor identity.Actor, id db.RunID) error {
	me, err := s.guard.RequireKey(ctx, actor)
	if err != nil {
		return err
	}
	defer s.refreshVisits(ctx, actor.Key) // The actor's menu may be offering to resume the run.
	err = s.db.Withdraw(ctx, id, me.ID, time.Now())
	if errors.Is(err, db.ErrNotFound) {
		return NotYours(id)
	}
	return err
}

// NotYours is the refusal for a run that is someone else's, or that does not exist.
func NotYours(id db.RunID) error {
	return refusal.New(refusal.NotFound, "you have no run %d", id).WithAdvice("`runs` lists yours")
}
