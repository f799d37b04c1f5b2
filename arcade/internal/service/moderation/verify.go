package moderation

import (
	"context"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/db"
)

// Verdict is the result of replaying one run or match.
type Verdict struct {
	db.GameID
	// Problem is empty if the stored result follows from the record.
	Problem string `json:"problem"`
	// Done and Total show progress. They count only runs.
	Done, Total int `json:"-"`
}

// Verify replays the runs given, and reports on each. Given none, it checks the file, every run and every match.
func (s *Service) Verify(ctx context.Context, actor identity.Actor, ids []db.GameID, report func(Verdict)) error {
	me, err := s.guard.RequireModerator(ctx, actor)
	if err != nil {
		return err
	}
	if len(ids) == 0 {
		return s.verifyAll(ctx, report)
	}
	for i, id := range ids {
		run, err := s.archive.VisibleRun(ctx, me, id.Run)
		if err != nil {
			return err
		}
		problem, err := s.archive.VerifyRun(ctx, run)
		if err != nil {
			return err
		}
		report(Verdict{GameID: id, Problem: problem, Done: i + 1, Total: len(ids)})
	}
	return nil
}

func (s *Service) verifyAll(ctx context.Context, report func(Verdict)) error {
	if err := s.db.CheckFile(ctx); err != nil {
		return err
	}
	total, err := s.db.CountRuns(ctx, db.RunFilter{})
	if err != nil {
		return err
	}
	done := 0
	for run, err := range s.archive.EachRun(ctx, db.RunFilter{}) {
		if err != nil {
			return err
		}
		problem, err := s.archive.VerifyRun(ctx, run)
		if err != nil {
			return err
		}
		done++
		report(Verdict{GameID: run.ID.Game(), Problem: problem, Done: done, Total: total})
	}
	for match, err := range s.archive.EachMatch(ctx) {
		if err != nil {
			return err
		}
		problem, err := s.archive.VerifyMatch(ctx, match)
		if err != nil {
			return err
		}
		report(Verdict{GameID: match.ID.Game(), Problem: problem, Done: done, Total: total})
	}
	return nil
}
