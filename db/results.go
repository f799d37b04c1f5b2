package db

import (
	"context"
	"fmt"
	"time"
)

// maxLeaders is the most players who are named as sharing a first place.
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

// ContestResults is [DB.Contests] with how each contest stands at a time.
func (d *DB) ContestResults(ctx context.Context, want ContestFilter, now time.Time) ([]ContestResult, error) {
	return read(ctx, d, func(t txn) ([]ContestResult, error) {
		contests, err := t.contests(want)
		if err != nil {
			return nil, err
		}
		results := make([]ContestResult, len(contests))
		for i, contest := range contests {
			results[i], err = t.result(contest, now)
			if err != nil {
				return nil, err
			}
		}
		return results, nil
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
	if err != nil {
		return r, err
	}
	r.Players = standings.Players
	if r.State == Cancelled {
		return r, nil
	}
	first, err := t.lead(board)
	if err != nil {
		return r, err
	}
	r.Leaders = first.entries
	r.Leader = first.earliest()
	if r.State == Running {
		return r, nil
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
	// inDoubt is true if any of the runs is flagged, and waits for a verdict.
	inDoubt bool
}

// earliest is zero for a board that is empty.
func (l lead) earliest() Entry {
	if len(l.entries) == 0 {
		return Entry{}
	}
	return l.entries[0]
}

// awaitsVerdict is true of a flagged run r until it, or a later part, has an approval that was not taken back. It goes
// by the log and not by the queue. A report puts an approved run back in the queue, and must not take a win away.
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
