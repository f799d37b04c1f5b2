package runs

import (
	"context"
	"errors"
	"fmt"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/db"
)

const reportsPerHour = 5

// Report asks the moderators to look at a run.
func (s *Service) Report(ctx context.Context, actor identity.Actor, id db.RunID, reason string) error {
	reason, err := access.CheckReason(reason)
	if err != nil {
		return err
	}
	me, err := s.guard.RequireKey(ctx, actor)
	if err != nil {
		return err
	}
	run, err := s.archive.VisibleRun(ctx, me, id)
	if err != nil {
		return err
	}
	if run.PlayerID == me.ID {
		return refusal.New(refusal.Conflict, "run %d is your own", id).
			WithAdvice("`withdraw %d` takes it off the boards", id)
	}
	who, err := s.guard.RequirePlayer(ctx, actor)
	if err != nil {
		return err
	}
	err = s.db.Report(ctx, who, id, reason, reportsPerHour)
	return explainReport(err, fmt.Sprint("run ", id))
}

// ReportMatch asks the moderators to look at a match.
func (s *Service) ReportMatch(ctx context.Context, actor identity.Actor, id db.MatchID, reason string) error {
	reason, err := access.CheckReason(reason)
	if err != nil {
		return err
	}
	me, err := s.guard.RequireKey(ctx, actor)
	if err != nil {
		return err
	}
	if _, err := s.archive.VisibleMatch(ctx, me, id); err != nil {
		return err
	}
	who, err := s.guard.RequirePlayer(ctx, actor)
	if err != nil {
		return err
	}
	err = s.db.ReportMatch(ctx, who, id, reason, reportsPerHour)
	return explainReport(err, id.Game().String())
}

// explainReport turns the database's reasons for not taking a report into refusals.
func explainReport(err error, subject string) error {
	switch {
	case errors.Is(err, db.ErrTooManyReports):
		return refusal.New(refusal.TooMany,
			"you have made %d reports in the last hour, which is the limit", reportsPerHour).
			WithAdvice("try again later")
	case errors.Is(err, db.ErrAlreadyReported):
		return refusal.New(refusal.Conflict, "you have already reported %s", subject).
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
