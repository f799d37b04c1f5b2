package runs

import (
	"context"
	"errors"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/db"
)

const reportsPerHour = 5

// Report asks the moderators to look at a run or a match.
func (s *Service) Report(ctx context.Context, actor identity.Actor, id db.GameID, reason string) error {
	reason, err := access.CheckReason(reason)
	if err != nil {
		return err
	}
	me, err := s.guard.RequireKey(ctx, actor)
	if err != nil {
		return err
	}
	game, err := s.archive.VisibleGame(ctx, me, id)
	if err != nil {
		return err
	}
	if id.IsRun() && game.Owner == me.ID {
		return refusal.New(refusal.Conflict, "%s is your own", id).
			WithAdvice("`withdraw %d` takes it off the boards", id.Run)
	}
	who, err := s.guard.RequirePlayer(ctx, actor)
	if err != nil {
		return err
	}
	err = s.db.Report(ctx, who, id, reason, reportsPerHour)
	switch {
	case errors.Is(err, db.ErrTooManyReports):
		return refusal.New(refusal.TooMany,
			"you have made %d reports in the last hour, which is the limit", reportsPerHour).
			WithAdvice("try again later")
	case errors.Is(err, db.ErrAlreadyReported):
		return refusal.New(refusal.Conflict, "you have already reported %s", id).
			WithAdvice("`reports` shows the outcome")
	}
	return err
}

// MyReports lists the actor's reports with their outcomes.
func (s *Service) MyReports(ctx context.Context, actor identity.Actor) ([]db.Report, error) {
	me, err := s.guard.Self(ctx, actor)
	if err != nil || me.ID == 0 {
		return []db.Report{}, err
	}
	return s.db.Reports(ctx, db.ReportFilter{Reporter: me.ID})
}
