package db

import (
	"context"
	"errors"
	"strings"
	"time"

	"arcade.example/snake/engine"
)

// ContestID identifies a contest. 0 is none.
type ContestID int64

// MaxContestsAhead is how many contests may be running or still to come.
const MaxContestsAhead = 20

// Reasons that a contest is not opened or edited.
var (
	ErrContestTaken    = errors.New("the contest's name is taken")
	ErrTooManyContests = errors.New("too many contests are running or to come")
	ErrContestChanged  = errors.New("the contest has changed since it was read")
)

// Contest is a leaderboard with a name, for the runs that are begun through it and stop before it ends.
type Contest struct {
	ID        ContestID   `json:"-"`
	Name      string      `json:"name"`
	Mode      engine.Mode `json:"mode"`
	Starts    time.Time   `json:"starts"`
	Ends      time.Time   `json:"ends"`
	Cancelled bool        `json:"cancelled"`
}

// Board returns the contest's leaderboard.
func (c Contest) Board() Board {
	return Board{c.Mode, Scope{contest: c.ID}}
}

// ContestState is where a contest is in its life.
type ContestState string

// The states of a contest.
const (
	Upcoming  ContestState = "upcoming"
	Running   ContestState = "running"
	Ended     ContestState = "ended"
	Cancelled ContestState = "cancelled"
)

// StateAt returns the contest's state at a time.
func (c Contest) StateAt(now time.Time) ContestState {
	switch {
	case c.Cancelled:
		return Cancelled
	case now.Before(c.Starts):
		return Upcoming
	case now.Before(c.Ends):
		return Running
	}
	return Ended
}

// EarliestEnd is the soonest that a running contest can be made to end. It is a second or two away, so that every node
// hears of it in time to stop the contest's runs at that very moment.
func EarliestEnd(now time.Time) time.Time { return now.Add(2 * time.Second).Truncate(time.Second) }

// countedContest is an SQL expression for the contest that a run r counts for, or 0.
const countedContest = `COALESCE((SELECT id FROM contests WHERE id = r.contest_id AND r.at < ends), 0)`

func (t txn) contestOf(stored RunID, run NewRun) (ContestID, error) {
	if run.Contest == 0 {
		return 0, nil
	}
	return one(t, single[ContestID], `SELECT `+countedContest+` FROM runs r WHERE id = $1`, stored)
}

// OpenContest stores a contest, and logs the act.
func (d *DB) OpenContest(ctx context.Context, act Act, c Contest) ([]LogEntry, error) {
	return d.writeLogged(ctx, act, func(t txn) error {
		ahead, err := one(t, single[int], `SELECT COUNT(*) FROM contests WHERE ends > $1 AND NOT cancelled`, millis(act.At))
		if err != nil {
			return err
		}
		if ahead >= MaxContestsAhead {
			return ErrTooManyContests
		}
		return t.change(ErrContestTaken, `INSERT INTO contests (name, mode, starts, ends) VALUES ($1, $2, $3, $4)
			ON CONFLICT DO NOTHING`, c.Name, c.Mode, millis(c.Starts), millis(c.Ends))
	})
}

// EditContest replaces a contest's mode and times, and logs the act. It returns [ErrContestChanged] if the stored
// contest no longer matches was.
func (d *DB) EditContest(ctx context.Context, act Act, was, is Contest) ([]LogEntry, error) {
	return d.writeLogged(ctx, act, func(t txn) error {
		return t.change(ErrContestChanged, `UPDATE contests SET mode = $5, starts = $6, ends = $7
			WHERE id = $1 AND mode = $2 AND starts = $3 AND ends = $4 AND NOT cancelled`,
			was.ID, was.Mode, millis(was.Starts), millis(was.Ends), is.Mode, millis(is.Starts), millis(is.Ends))
	})
}

// writeLogged makes a change that needs more than an [Act] can hold, and logs the act in the same transaction.
func (d *DB) writeLogged(ctx context.Context, act Act, change func(txn) error) (logged []LogEntry, err error) {
	err = d.write(ctx, func(t txn) error {
		if err := change(t); err != nil {
			return err
		}
		logged, err = t.logAndApply([]step{{logged: act, applied: act}})
		return err
	})
	return logged, err
}

func (t txn) endContest(a Act) error {
	return t.change(&NoChangeError{a}, `UPDATE contests SET ends = CASE WHEN ends < $3 THEN ends ELSE $3 END
		WHERE name = $1 AND starts <= $2 AND ends > $2 AND NOT cancelled`,
		a.Subject, millis(a.At), millis(EarliestEnd(a.At)))
}

// cancelContest deletes a contest that has not started, as there is nothing to keep. It marks any other as cancelled.
func (t txn) cancelContest(a Act) error {
	err := t.change(ErrNotFound, `DELETE FROM contests WHERE name = $1 AND starts > $2`, a.Subject, millis(a.At))
	if !errors.Is(err, ErrNotFound) {
		return err
	}
	return t.change(&NoChangeError{a}, `UPDATE contests SET cancelled = TRUE,
		ends = CASE WHEN ends < $2 THEN ends ELSE $2 END WHERE name = $1 AND NOT cancelled`, a.Subject, millis(a.At))
}

// ContestFilter selects contests. Zero fields match every contest.
type ContestFilter struct {
	ID   ContestID
	Name string // in any letter case
	// EndsAfter leaves out the contests that were over by then.
	EndsAfter time.Time
	Limit     int
}

// Contests lists contests, the latest start first.
func (d *DB) Contests(ctx context.Context, want ContestFilter) ([]Contest, error) {
	return read(ctx, d, func(t txn) ([]Contest, error) { return t.contests(want) })
}

func (t txn) contests(want ContestFilter) ([]Contest, error) {
	var f filter
	match(&f, `id = ?`, want.ID)
	match(&f, `lower(name) = ?`, strings.ToLower(want.Name))
	match(&f, `ends > ?`, millis(want.EndsAfter))
	return all(t, (*Contest).columns,
		`SELECT `+contestFields+` FROM contests`+f.clause("starts DESC, id DESC", want.Limit), f.args...)
}

const contestFields = `id, name, mode, starts, ends, cancelled`

func (c *Contest) columns() []any {
	return []any{&c.ID, &c.Name, &c.Mode, instant{&c.Starts}, instant{&c.Ends}, &c.Cancelled}
}
