package service

import (
	"context"
	"errors"
	"fmt"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/db"
)

// ReviewedRun is a run as moderators see it.
type ReviewedRun struct {
	db.Run
	// Flags are bot signals, and nothing else.
	Flags   []string `json:"flags"`
	Reports int      `json:"reports"`
	Queued  bool     `json:"queued"`
}

func reviewed(run db.Run) ReviewedRun {
	return ReviewedRun{marked(run), run.Flags, run.Reports, run.Queued}
}

func (s *Service) reviewedRuns(ctx context.Context, filter db.RunFilter) ([]ReviewedRun, error) {
	runs, err := s.db.Runs(ctx, filter)
	return convert(runs, reviewed), err
}

// staffAbout is staff for a listing that may be narrowed to one player.
func (s *Service) staffAbout(ctx context.Context, actor identity.Actor, ref string) (db.PlayerID, error) {
	if _, err := s.staff(ctx, actor); err != nil {
		return 0, err
	}
	if err := s.liftEndedIfUnattended(ctx, actor); err != nil || ref == "" {
		return 0, err
	}
	player, err := s.findPlayer(ctx, ref)
	return player.ID, err
}

// RunQuery narrows runs to those of a player and of a contest, by their names.
type RunQuery struct {
	PlayerName, ContestName string
	db.RunFilter
}

// Runs lists anyone's runs, newest first.
func (s *Service) Runs(ctx context.Context, actor identity.Actor, q RunQuery) (_ []ReviewedRun, err error) {
	if q.Player, err = s.staffAbout(ctx, actor, q.PlayerName); err != nil {
		return nil, err
	}
	if q.ContestName != "" {
		contest, err := s.Contest(ctx, q.ContestName)
		if err != nil {
			return nil, err
		}
		q.Contest = contest.ID
	}
	return s.reviewedRuns(ctx, q.RunFilter)
}

// RunFile is all that bears on a verdict.
type RunFile struct {
	ReviewedRun
	Replay     Replay      `json:"replay"`
	ReportList []db.Report `json:"report_list"`
	History    PlayerFile  `json:"history"`
	// Problem says why the score does not follow from the record, if it does not.
	Problem string `json:"problem,omitempty"`
}

// RunFile returns a run with its evidence, reports and player.
func (s *Service) RunFile(ctx context.Context, actor identity.Actor, id db.RunID) (RunFile, error) {
	me, err := s.staff(ctx, actor)
	if err != nil {
		return RunFile{}, err
	}
	run, err := s.visibleRun(ctx, me, id)
	if err != nil {
		return RunFile{}, err
	}
	file := RunFile{ReviewedRun: reviewed(run)}
	if file.Problem, err = s.verify(ctx, run); err != nil {
		return file, err
	}
	// If the record is the problem, the moderator still needs the rest.
	if file.Replay, err = s.replayOf(ctx, actor, me, run); err != nil && file.Problem == "" {
		return file, err
	}
	if file.ReportList, err = s.db.Reports(ctx, db.ReportFilter{Run: id, Limit: MaxListing}); err != nil {
		return file, err
	}
	file.History, err = s.PlayerFile(ctx, actor, PlayerRef(run.PlayerID))
	return file, err
}

// Verdict is the result of replaying one run.
type Verdict struct {
	Run db.RunID `json:"run"`
	// Match is set in place of Run for a match.
	Match db.MatchID `json:"match,omitempty"`
	// Problem is empty for a sound run.
	Problem     string `json:"problem"`
	Done, Total int    `json:"-"`
}

// Verify replays the runs given, and reports on each. Given none, it checks the file, every run and every match.
func (s *Service) Verify(ctx context.Context, actor identity.Actor, ids []db.RunID, report func(Verdict)) error {
	me, err := s.staff(ctx, actor)
	if err != nil {
		return err
	}
	verdict, runs := Verdict{Total: len(ids)}, s.eachRun(ctx, db.RunFilter{})
	if len(ids) > 0 {
		runs = func(yield func(db.Run, error) bool) {
			for _, id := range ids {
				if !yield(s.visibleRun(ctx, me, id)) {
					return
				}
			}
		}
	} else if err := s.db.CheckFile(ctx); err != nil {
		return err
	} else if verdict.Total, err = s.db.CountRuns(ctx, db.RunFilter{}); err != nil {
		return err
	}
	for run, err := range runs {
		if err == nil {
			verdict.Problem, err = s.verify(ctx, run)
		}
		if err != nil {
			return err
		}
		verdict.Run, verdict.Done = run.ID, verdict.Done+1
		report(verdict)
	}
	if len(ids) > 0 {
		return nil
	}
	return s.verifyMatches(ctx, verdict, report)
}

func (s *Service) verify(ctx context.Context, run db.Run) (problem string, err error) {
	result, err := s.recording(ctx, run.ID)
	switch {
	case errors.Is(err, solo.ErrUnreadable):
		return err.Error(), nil
	case errors.Is(err, db.ErrNotFound): // erased since it was listed
		return "", nil
	case err != nil:
		return "", err
	}
	switch score, impossible := result.Record.Score(); {
	case impossible != nil:
		problem = impossible.Error()
	case score != run.Score:
		problem = fmt.Sprintf("its score is %d, but its record replays to %d", run.Score, score)
	case solo.RankedMS(result.Record) != run.MS:
		problem = fmt.Sprintf("its time is %d ms, but its record replays to %d", run.MS, solo.RankedMS(result.Record))
	case run.BoardScore != 0 && db.Points(run.BoardScore) != run.Points():
		problem = fmt.Sprintf("a board shows %d for it, but its record replays to %d", run.BoardScore, run.Points())
	case result.Record.Mode != run.Mode || result.Record.End != run.End:
		problem = fmt.Sprintf("it is listed as %q, %q, but its record is %q, %q",
			run.Mode, run.End, result.Record.Mode, result.Record.End)
	}
	return problem, nil
}
