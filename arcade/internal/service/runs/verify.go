package runs

import (
	"context"
	"errors"
	"fmt"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// VerifyRun replays a run, and says why its stored result does not follow from its record. A sound run has no problem,
// and nor has one that was erased after it was listed.
func (a *Archive) VerifyRun(ctx context.Context, run db.Run) (problem string, err error) {
	result, err := a.Recording(ctx, run.ID)
	switch {
	case errors.Is(err, solo.ErrUnreadable):
		return err.Error(), nil
	case errors.Is(err, db.ErrNotFound):
		return "", nil
	case err != nil:
		return "", err
	}
	onBoards, err := a.db.PointsOnBoards(ctx, run)
	if err != nil {
		return "", err
	}
	return runProblem(run, result.Record, onBoards), nil
}

func runProblem(run db.Run, record engine.Record, onBoards db.Points) string {
	score, err := record.Score()
	switch {
	case err != nil:
		return err.Error()
	case score != run.Score:
		return fmt.Sprintf("its score is %d, but its record replays to %d", run.Score, score)
	case solo.RankedMS(record) != run.MS:
		return fmt.Sprintf("its time is %d ms, but its record replays to %d", run.MS, solo.RankedMS(record))
	case onBoards != 0 && onBoards != run.Points():
		return fmt.Sprintf("a board shows %d for it, but its record replays to %d", onBoards, run.Points())
	case record.Mode != run.Mode || record.End != run.End:
		return fmt.Sprintf("it is listed as %q, %q, but its record is %q, %q", run.Mode, run.End, record.Mode, record.End)
	}
	return ""
}

// VerifyMatch is [Archive.VerifyRun] for a match.
func (a *Archive) VerifyMatch(ctx context.Context, match db.Match) (problem string, err error) {
	stored, err := a.db.MatchRecord(ctx, match.ID)
	switch {
	case errors.Is(err, db.ErrNotFound):
		return "", nil
	case err != nil:
		return "", err
	}
	if _, err := decodeMatch(match, stored); err != nil {
		return err.Error(), nil
	}
	return "", nil
}

// decodeMatch reads a match's record, and fails unless the stored result follows from it.
func decodeMatch(match db.Match, stored []byte) (versus.Record, error) {
	record, err := versus.Decode(stored)
	if err != nil {
		return record, err
	}
	if record.Size != len(match.Seats) {
		return record, fmt.Errorf("it has %d seats, but its record has %d", len(match.Seats), record.Size)
	}
	replayed := record.Result()
	for i, seat := range match.Seats {
		if result := replayed.Result(i); result != seat.SeatResult {
			return record, fmt.Errorf("seat %d has %+v, but its record replays to %+v", i, seat.SeatResult, result)
		}
	}
	return record, nil
}
