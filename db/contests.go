package db

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"arcade.example/snake/engine"
)

// ContestID identifies a contest. 0 is none.
type ContestID int64

// ErrContestTaken means that another contest has or had the name.
var ErrContestTaken = errors.New("the contest's name is taken")

// Contest is a leaderboard with a name, for the runs that are begun through it and finished before it ends.
type Contest struct {
	ID        ContestID   `json:"-"`
	Name      string      `json:"name"`
	Mode      engine.Mode `json:"mode"`
	Starts    time.Time   `json:"starts"`
	Ends      time.Time   `json:"ends"`
	Cancelled bool        `json:"cancelled"`
}

// Board names its leaderboard.
func (c Contest) Board() Board {
	return Board{Mode: c.Mode, Period: Period(fmt.Sprint("contest ", c.ID))}
}

// Running reports whether runs can be begun and finished in it.
func (c Contest) Running(now time.Time) bool { return !now.Before(c.Starts) && now.Before(c.Ends) }

// countedContest is the one that runs r count for, or 0.
const countedContest = `COALESCE((SELECT id FROM contests WHERE id = r.contest_id AND r.at < ends), 0)`

func (t txn) contestOf(stored RunID, run NewRun) (ContestID, error) {
	if run.Contest == 0 {
		return 0, nil
	}
	return one(t, single[ContestID], `SELECT `+countedContest+` FROM runs r WHERE id = $1`, stored)
}

// OpenContest stores a contest, and logs the act.
func (d *DB) OpenContest(ctx context.Context, act Act, c Contest) (logged []LogEntry, err error) {
	err = d.write(ctx, func(t txn) error {
		err := t.change(ErrContestTaken, `INSERT INTO contests (name, mode, starts, ends) VALUES ($1, $2, $3, $4)
			ON CONFLICT DO NOTHING`, c.Name, c.Mode, millis(c.Starts), millis(c.Ends))
		if err == nil {
			logged, err = t.enact([]step{{logged: act, applied: act}})
		}
		return err
	})
	return logged, err
}

// ContestFilter selects contests. Zero fields match every contest.
type ContestFilter struct {
	ID   ContestID
	Name string // in any letter case
	// EndsAfter leaves out those that were over by then.
	EndsAfter time.Time
	Limit     int
}

// Contests lists contests, the latest start first.
func (d *DB) Contests(ctx context.Context, want ContestFilter) ([]Contest, error) {
	var f filter
	match(&f, `id = ?`, want.ID)
	match(&f, `lower(name) = ?`, strings.ToLower(want.Name))
	match(&f, `ends > ?`, millis(want.EndsAfter))
	return read(ctx, d, func(t txn) ([]Contest, error) {
		return all(t, func(c *Contest) []any {
			return []any{&c.ID, &c.Name, &c.Mode, instant{&c.Starts}, instant{&c.Ends}, &c.Cancelled}
		}, `SELECT id, name, mode, starts, ends, cancelled FROM contests`+f.clause("starts DESC, id DESC", want.Limit),
			f.args...)
	})
}

// ClaimResult reports true to one caller only, who is to tell of the contest's result.
func (d *DB) ClaimResult(ctx context.Context, id ContestID) (claimed bool, err error) {
	err = d.write(ctx, func(t txn) error {
		return t.change(ErrNotFound, `UPDATE contests SET announced = TRUE WHERE id = $1 AND NOT announced`, id)
	})
	return err == nil, unlessNotFound(err)
}
