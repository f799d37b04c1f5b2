package db

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"arcade.example/snake/engine"
)

// NewRun is a finished run to store.
type NewRun struct {
	Token  RunToken
	Player Identity
	// Network is the range around Address whose addresses are taken for the same visitor's.
	Address, Network string
	Mode             engine.Mode
	Score            int
	End              engine.End
	// Day decides which day's and week's boards the run is on.
	Day Day
	At  time.Time
	// Flags are bot signals. A run with any goes to the moderators' queue.
	Flags     []string
	Recording Recording
	// Continues and Cut are as in [Part].
	Continues RunID
	Cut       Cut
	// MS and Contest are as in [Run].
	MS      int
	Contest ContestID
}

// Saved is what became of a new run on its [HomeBoard], or on its contest's if it counts for one.
type Saved struct {
	Run RunID
	// Best is the player's entry. Its Rank is 0 if they are off the boards.
	Best    Entry
	Players int
	// TookFirst is true if the run beat every score on its [HomeBoard].
	TookFirst bool
	// Held is true if the player waits to be admitted.
	Held bool
	// InContest is true if the run was finished in time for its contest.
	InContest bool
}

// SaveRuns stores runs, and their players if they are new, in one transaction.
// They are on disk when it returns.
func (d *DB) SaveRuns(ctx context.Context, runs []NewRun) ([]Saved, error) {
	saved := make([]Saved, len(runs))
	err := d.writeConcurrently(ctx, func(t txn) error {
		if err := t.checkNoneLeads(runs); err != nil {
			return err
		}
		for i, run := range runs {
			var err error
			saved[i], err = t.saveRun(run)
			if err != nil {
				return err
			}
		}
		return nil
	})
	return saved, err
}

// storedRun is what was saved under a token before.
type storedRun struct {
	Saved
	end   engine.End
	score int
}

func (t txn) saveRun(run NewRun) (Saved, error) {
	player, earlier, err := t.inherit(run)
	if err != nil {
		return Saved{}, err
	}
	stored, err := one(t, func(s *storedRun) []any { return []any{&s.Run, &s.TookFirst, &s.end, &s.score} },
		`SELECT id, took_first, ending, score FROM runs WHERE token = $1`, run.Token)
	saved := stored.Saved
	switch {
	case errors.Is(err, ErrNotFound):
		saved, err = t.insertRun(player, run, earlier)
	case err == nil && run.outlives(stored):
		return t.continueFrom(stored.Run, run)
	}
	if err != nil {
		return Saved{}, err
	}
	board := HomeBoard(run.Mode, run.Day)
	contest, err := t.contestOf(saved.Run, run)
	if err != nil {
		return saved, err
	}
	saved.InContest = contest != 0
	if saved.InContest {
		board = Contest{ID: contest, Mode: run.Mode}.Board()
	}
	standings, err := t.standing(board.row(), player.ID)
	saved.Best = standings.Own
	saved.Players = standings.Players
	saved.Held = player.Held
	return saved, err
}

func (t txn) insertRun(player Player, run NewRun, earlier inherited) (saved Saved, err error) {
	ranked := !player.OffBoards && earlier.hiddenFor == "" && !earlier.withdrawn
	// A concurrent write takes no first place, as checkNoneLeads has made sure.
	if ranked && t.deferred == nil {
		highest, err := t.highest(HomeBoard(run.Mode, run.Day))
		if err != nil {
			return saved, err
		}
		saved.TookFirst = PointsOf(run.Score, run.MS).Beats(highest)
	}
	if earlier.otherEnding != 0 {
		run.Flags = append(slices.Clip(run.Flags), twoEndingsFlag(earlier.otherEnding))
	}
	review := "none"
	if len(run.Flags) > 0 || earlier.queued {
		review = "queued"
	}
	flags := encodeFlags(run.Flags)
	saved.Run, err = one(t, single[RunID], `INSERT INTO runs
		(token, player_id, mode, score, ending, day, at, took_first, review, flags, record, evidence, hidden_for, withdrawn,
		ms, contest_id) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16) RETURNING id`,
		run.Token, player.ID, run.Mode, run.Score, run.End, run.Day, millis(run.At), saved.TookFirst, review,
		flags, string(run.Recording.Record), string(run.Recording.Evidence), earlier.hiddenFor, earlier.withdrawn,
		run.MS, run.Contest)
	if err != nil {
		return saved, err
	}
	if err := t.insertPart(saved, run.Cut, earlier); err != nil {
		return saved, err
	}
	if err := t.endLeaseOf(player.ID, run); err != nil {
		return saved, err
	}
	if err := t.recordAddress(player.ID, run.Address, run.At); err != nil {
		return saved, err
	}
	placed := false
	if ranked {
		placed, err = t.offerRun(player.ID, saved.Run, run, earlier.firstDay)
		if err != nil {
			return saved, err
		}
	}
	if !placed && !player.Held {
		return saved, nil
	}
	return saved, t.recordNewcomersRun(player, saved.Run, run)
}

// encodeFlags gives [] for none, never null.
func encodeFlags(flags []string) string {
	encoded, _ := json.Marshal(append([]string{}, flags...)) // strings always encode
	return string(encoded)
}

// checkNoneLeads makes a concurrent write start again alone if a run would lead its day's board, so that two runs never
// take the same first place. Concurrent writes can only raise a board's highest score, so a run that does not lead now
// never will. Runs of players who are off the boards count too, as their players have not been looked up yet.
func (t txn) checkNoneLeads(runs []NewRun) error {
	if t.deferred == nil {
		return nil
	}
	most := map[Board]Points{}
	for _, run := range runs {
		day := Board{run.Mode, PeriodDay.Around(run.Day)}
		most[day] = most[day].Or(PointsOf(run.Score, run.MS))
	}
	for day, points := range most {
		highest, err := t.highest(day)
		if err != nil {
			return err
		}
		if points.Beats(highest) {
			return errMustRunAlone
		}
	}
	return nil
}

func (t txn) highest(board Board) (Points, error) {
	return one(t, single[Points], `SELECT COALESCE(MAX(score), 0) FROM score_counts WHERE players > 0 AND `+onBoard,
		board.row().args()...)
}

// offerRun puts a run on each board where it is its player's best, and reports whether that was any but a contest's.
func (t txn) offerRun(id PlayerID, stored RunID, row NewRun, firstDay Day) (onAny bool, err error) {
	run := best{run: stored, mode: row.Mode, score: int(PointsOf(row.Score, row.MS)),
		day: row.Day, firstDay: firstDay, at: millis(row.At)}
	run.contest, err = t.contestOf(stored, row)
	if err != nil {
		return false, err
	}
	for _, board := range run.contestBoard() {
		if _, err := t.offerBest(id, board, run); err != nil {
			return false, err
		}
	}
	// The shortest period goes first, since a run that is not the best of its day cannot be the best of a longer period.
	for _, board := range slices.Backward(run.boards()) {
		placed, err := t.offerBest(id, board, run)
		if err != nil || !placed {
			return onAny, err
		}
		onAny = true
	}
	return onAny, t.queueTopTen(run.mode)
}
