package db

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"arcade.example/snake/engine"
)

// RunID identifies a run. IDs rise, and are never used again.
type RunID int64

// RunToken identifies a run from its start, before it has an ID. Saving one token again stores nothing twice.
type RunToken string

// Status says whether a run counts, or why it does not.
type Status string

// Banned, restricted and held come from the run's player, and end when the player's state does.
const (
	StatusRanked     Status = "ranked"
	StatusHidden     Status = "hidden"
	StatusWithdrawn  Status = "withdrawn"
	StatusBanned     Status = "banned"
	StatusRestricted Status = "restricted"
	StatusHeld       Status = "held"
)

// Statuses returns every status.
func Statuses() []Status {
	return []Status{StatusRanked, StatusHidden, StatusWithdrawn, StatusBanned, StatusRestricted, StatusHeld}
}

// Run is a stored run, without its [Recording]. Its JSON holds only what its
// player may see.
type Run struct {
	ID       RunID       `json:"run"`
	Token    RunToken    `json:"-"`
	PlayerID PlayerID    `json:"-"`
	Player   string      `json:"player"`
	Mode     engine.Mode `json:"mode"`
	Score    int         `json:"score"`
	End      engine.End  `json:"end"`
	Status   Status      `json:"status"`
	// HiddenFor is the moderator's reason, while the run is hidden.
	HiddenFor string    `json:"reason,omitempty"`
	At        time.Time `json:"at"`
	Flags     []string  `json:"-"`
	Queued    bool      `json:"-"`
	Reports   int       `json:"-"`
	Day       Day       `json:"-"`
	// MS is the game time of a run that is ranked by time. Contest is the contest that the run was begun through.
	MS      int       `json:"ms,omitempty"`
	Contest ContestID `json:"-"`
	Part
	// Resumable is for the caller to work out, as it changes with the time.
	Resumable bool `json:"resumable,omitempty"`
}

// Recording is how a run went, as two JSON documents.
type Recording struct {
	// Record is an [engine.Record].
	Record []byte
	// Evidence holds timings and pauses.
	Evidence []byte
}

const (
	isHidden    = `r.hidden_for <> ''`
	isWithdrawn = `r.withdrawn`
	isShown     = `NOT ` + isHidden + ` AND NOT ` + isWithdrawn
	fromRuns    = ` FROM runs r JOIN players p ON p.id = r.player_id`
)

// runQueued is true of a run r in the moderators' queue. A run that is off the boards needs no verdict until it is
// back.
var runQueued = `(r.review = 'queued' AND ` + isRanked + ` AND NOT ` + laterPartQueued + `)`

var selectRun = `SELECT r.id, r.token, r.player_id, p.name, r.mode, r.score, r.ending, ` + runStatus() + `,
		r.hidden_for, r.at, r.flags, ` + runQueued + `,
		(SELECT COUNT(*) FROM reports WHERE run_id IN ` + partsOf("r.id") + `),
		r.day, r.ms, r.contest_id, ` + partFields + fromRuns + joinPart

func runColumns(r *Run) []any {
	return append([]any{&r.ID, &r.Token, &r.PlayerID, &r.Player, &r.Mode, &r.Score, &r.End, &r.Status, &r.HiddenFor,
		instant{&r.At}, jsonColumn[[]string]{&r.Flags}, &r.Queued, &r.Reports, &r.Day, &r.MS, &r.Contest},
		r.Part.columns()...)
}

// jsonColumn scans text that holds JSON.
type jsonColumn[T any] struct{ into *T }

func (j jsonColumn[T]) Scan(value any) error {
	var text sql.NullString
	if err := text.Scan(value); err != nil {
		return err
	}
	return json.Unmarshal([]byte(text.String), j.into)
}

// Recording returns how a run went.
func (d *DB) Recording(ctx context.Context, id RunID) (Recording, error) {
	return read(ctx, d, func(t txn) (Recording, error) {
		return one(t, func(r *Recording) []any { return []any{&r.Record, &r.Evidence} },
			`SELECT record, evidence FROM runs WHERE id = $1`, id)
	})
}

// PointsOnBoards returns the most that any board shows for a run, or 0 if it is on none. It reads each of the player's
// entries, which is too slow to do for every run of a listing.
func (d *DB) PointsOnBoards(ctx context.Context, run Run) (Points, error) {
	return read(ctx, d, func(t txn) (Points, error) {
		return one(t, single[Points], `SELECT COALESCE(MAX(score), 0) FROM bests WHERE player_id = $1 AND run_id = $2`,
			run.PlayerID, run.ID)
	})
}

// streakGap is the longest break that a streak survives. It is not counted in UTC days, since a player's own day may
// end in the middle of one.
const streakGap = 48 * time.Hour

// Streak counts the days on which a player has a run in a mode, since their last break of over [streakGap].
func (d *DB) Streak(ctx context.Context, id PlayerID, mode engine.Mode, now time.Time) (int, error) {
	type playedDay struct{ first, last time.Time }
	days, err := read(ctx, d, func(t txn) ([]playedDay, error) {
		return all(t, func(p *playedDay) []any { return []any{instant{&p.first}, instant{&p.last}} },
			`SELECT min(at), max(at) FROM runs WHERE player_id = $1 AND mode = $2 GROUP BY day ORDER BY day DESC`, id, mode)
	})
	streak, next := 0, now
	for _, day := range days {
		if next.Sub(day.last) > streakGap {
			break
		}
		streak++
		next = day.first
	}
	return streak, err
}

// Tries lists a player's scores in a mode on a day, oldest first. It leaves out runs that are hidden or withdrawn, and
// has a resumed run as its last part.
func (d *DB) Tries(ctx context.Context, id PlayerID, mode engine.Mode, day Day) ([]int, error) {
	return read(ctx, d, func(t txn) ([]int, error) {
		return all(t, single[int], `SELECT r.score FROM runs r WHERE r.player_id = $1 AND r.mode = $2 AND r.day = $3
			AND `+isShown+` AND `+isLastPart+` ORDER BY r.id`, id, mode, day)
	})
}

// Withdraw takes a player's own run off the boards, with all its parts. Anyone else's is [ErrNotFound].
func (d *DB) Withdraw(ctx context.Context, id RunID, owner PlayerID, now time.Time) error {
	return d.write(ctx, func(t txn) error { return t.withdraw(id, owner, now) })
}

func (t txn) withdraw(id RunID, owner PlayerID, now time.Time) error {
	runs, err := t.runs(RunFilter{ID: id, Player: owner}.filter(), newestFirst, 1)
	if err != nil {
		return err
	}
	if len(runs) == 0 || runs[0].ID != id || runs[0].PlayerID != owner {
		return ErrNotFound
	}
	changed, err := all(t, single[RunID],
		`UPDATE runs SET withdrawn = TRUE WHERE id IN `+partsOf("$1")+` AND NOT withdrawn RETURNING id`, id)
	if err != nil || len(changed) == 0 { // Withdrawing a run again changes nothing.
		return err
	}
	// Each part gets a retraction: a backup may have only the first part, and a run in a journal knows only the last.
	for _, part := range changed {
		if err := t.recordRetraction(retraction{kind: retractWithdraw, at: millis(now), run: part}); err != nil {
			return err
		}
	}
	return t.rerank(owner)
}
