package moderation

import (
	"context"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/db"
)

// ReviewedRun is a run as moderators see it.
type ReviewedRun struct {
	db.Run
	// Flags are the run's bot signals.
	Flags   []string `json:"flags"`
	Reports int      `json:"reports"`
	Queued  bool     `json:"queued"`
}

func reviewed(run db.Run) ReviewedRun {
	return ReviewedRun{Run: runs.MarkResumable(run), Flags: run.Flags, Reports: run.Reports, Queued: run.Queued}
}

func (s *Service) reviewedRuns(ctx context.Context, filter db.RunFilter) ([]ReviewedRun, error) {
	found, err := s.db.Runs(ctx, filter)
	return convert(found, reviewed), err
}

// RunQuery narrows runs to those of a player and of a contest, by their names.
type RunQuery struct {
	PlayerName, ContestName string
	db.RunFilter
}

// Runs lists anyone's runs, newest first.
func (s *Service) Runs(ctx context.Context, actor identity.Actor, q RunQuery) ([]ReviewedRun, error) {
	player, err := s.beginListing(ctx, actor, q.PlayerName)
	if err != nil {
		return nil, err
	}
	q.Player = player
	if q.ContestName != "" {
		contest, err := s.contests.Find(ctx, q.ContestName)
		if err != nil {
			return nil, err
		}
		q.Contest = contest.ID
	}
	return s.reviewedRuns(ctx, q.RunFilter)
}

// Matches lists one player's matches, or everyone's if ref is empty.
func (s *Service) Matches(
	ctx context.Context, actor identity.Actor, ref string, page db.MatchFilter,
) ([]db.Match, error) {
	player, err := s.beginListing(ctx, actor, ref)
	if err != nil {
		return nil, err
	}
	page.Player = player
	return s.db.Matches(ctx, page)
}

// RunFile is all that bears on a verdict.
type RunFile struct {
	ReviewedRun
	Replay     runs.Replay `json:"replay"`
	ReportList []db.Report `json:"report_list"`
	History    PlayerFile  `json:"history"`
	// Problem says why the score does not follow from the record, if it does not.
	Problem string `json:"problem,omitempty"`
}

// RunFile returns a run with its evidence, reports and player.
func (s *Service) RunFile(ctx context.Context, actor identity.Actor, id db.RunID) (RunFile, error) {
	me, err := s.guard.RequireModerator(ctx, actor)
	if err != nil {
		return RunFile{}, err
	}
	run, err := s.archive.VisibleRun(ctx, me, id)
	if err != nil {
		return RunFile{}, err
	}
	file := RunFile{ReviewedRun: reviewed(run)}
	if file.Problem, err = s.archive.VerifyRun(ctx, run); err != nil {
		return RunFile{}, err
	}
	file.Replay, err = s.archive.Replay(ctx, actor, me, run)
	// If the record is the problem, the moderator still needs the rest of the file.
	if err != nil && file.Problem == "" {
		return RunFile{}, err
	}
	if file.ReportList, err = s.db.Reports(ctx, db.ReportFilter{Game: id.Game(), Limit: access.MaxListing}); err != nil {
		return RunFile{}, err
	}
	file.History, err = s.PlayerFile(ctx, actor, PlayerRef(run.PlayerID))
	return file, err
}
