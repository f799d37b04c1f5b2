package db

import (
	"context"
	"fmt"
	"time"
)

// maxLeaders is how many who share a first place are named.
const maxLeaders = 1000

// Wait is why a contest that has ended has no winner yet.
type Wait string

// A result waits for runs that a node has still to save, and for a verdict on a flagged run in first place.
const (
	ForSaves  Wait = "saves"
	ForReview Wait = "review"
)

// ContestResult is a contest with how it stands.
type ContestResult struct {
	Contest
	State   ContestState `json:"state"`
	Players int          `json:"players"`
	// Leaders share first place, and Leader got there first. A cancelled contest has none.
	Leaders []Entry `json:"-"`
	Leader  Entry   `json:"leader,omitzero"`
	// Winners are the leaders' names, once the contest has ended and waits for nothing.
	Winners  []string `json:"winners"`
	WaitsFor Wait     `json:"waits_for,omitempty"`
}

// Decided reports whether the winners are known. There may be none.
func (r ContestResult) Decided() bool { return r.State == Ended && r.WaitsFor == "" }

// HasAllRuns reports whether the contest is over, and no run is still on its way to it.
func (r ContestResult) HasAllRuns() bool {
	return r.State == Cancelled || r.State == Ended && r.WaitsFor != ForSaves
}

// ContestResults is [DB.Contests] with how each stands at a time.
func (d *DB) ContestResults(ctx context.Context, want ContestFilter, now time.Time) ([]ContestResult, error) {
	return read(ctx, d, func(t txn) ([]ContestResult, error) {
		contests, err := t.contests(want)
		results := make([]ContestResult, len(contests))
		for i := 0; err == nil && i < len(contests); i++ {
			results[i], err = t.result(contests[i], now)
		}
		return results, err
	})
}

// result is the one place that says who won a contest.
func (t txn) result(c Contest, now time.Time) (ContestResult, error) {
	r := ContestResult{Contest: c, State: c.StateAt(now), Winners: []string{}}
	if r.State == Upcoming {
		return r, nil
	}
	board := c.Board().row()
	standings, err := t.standing(board, 0)
	r.Players = standings.Players
	if err != nil || r.State == Cancelled {
		return r, err
	}
	first, err := t.lead(board)
	r.Leaders, r.Leader = first.entries, first.earliest()
	if err != nil || r.State == Running {
		return r, err
	}
	unsaved, err := one(t, single[bool], `SELECT EXISTS (SELECT 1 FROM nodes WHERE saved_until < $1)`, millis(c.Ends))
	switch {
	case unsaved:
		r.WaitsFor = ForSaves
	case first.inDoubt:
		r.WaitsFor = ForReview
	default:
		r.Winners = NamesIn(r.Leaders)
	}
	return r, err
}

// NamesIn returns the players of some entries.
func NamesIn(entries []Entry) []string {
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.Player
	}
	return names
}

// lead is the entries that share a board's first place, the earliest first.
type lead struct {
	entries []Entry
	// inDoubt is true if any of them is flagged, and waits for a verdict.
	inDoubt bool
}

// earliest is zero for a board that is empty.
func (l lead) earliest() Entry {
	if len(l.entries) == 0 {
		return Entry{}
	}
	return l.entries[0]
}

// awaitsVerdict is true of flagged runs r until they, or a later part, have an approval that was not taken back.
// It goes by the log, because a report puts an approved run back in the queue, and anyone could so take a win away.
var awaitsVerdict = `r.flags <> '[]' AND NOT EXISTS (SELECT 1 FROM log approval
	WHERE action = 'approve' AND run_id IN ` + partsOf("r.id") + ` AND run_id >= r.id
	AND NOT EXISTS (SELECT 1 FROM log WHERE action = 'reopen' AND run_id IN (r.id, approval.run_id) AND id > approval.id))`

func (t txn) lead(board boardRow) (lead, error) {
	type leader struct {
		Entry
		inDoubt bool
	}
	leaders, err := all(t, func(l *leader) []any { return append(entryColumns(&l.Entry), &l.inDoubt) },
		`SELECT `+entryFields+`, EXISTS (SELECT 1 FROM runs r WHERE r.id = b.run_id AND `+awaitsVerdict+`)
		FROM bests b WHERE `+onBoard+` AND score = (SELECT MAX(score) FROM bests WHERE `+onBoard+`)
		ORDER BY at, run_id`+fmt.Sprint(` LIMIT `, maxLeaders), board.args()...)
	var first lead
	for _, l := range leaders {
		l.Rank = 1
		first.entries = append(first.entries, l.Entry)
		first.inDoubt = first.inDoubt || l.inDoubt
	}
	return first, err
}
