package db

import (
	"cmp"
	"context"
	"math"

	"arcade.example/snake/engine"
)

// RunFilter selects runs. Zero fields match every run.
type RunFilter struct {
	ID        RunID
	Token     RunToken
	Player    PlayerID
	Mode      engine.Mode
	Status    Status
	MinScore  int
	Queued    bool
	TookFirst bool
	// Contest selects the runs that count for it, or would if they were ranked.
	Contest ContestID
	Before  RunID
	Limit   int
	// Whole leaves out a run that another continues. KeptSince selects those from that day on that wait for one.
	// Both are for one player's runs.
	Whole     bool
	KeptSince Day
	// Ungrouped leaves out the runs that a flood stands for in the queue.
	Ungrouped bool
}

const (
	// Saying that it is not 0 lets the index of contests' runs serve.
	isInContest = `r.contest_id <> 0 AND r.contest_id = ? AND ` + countedContest + ` <> 0`
	// The queue has only a run's last part, which may have been played after the contest.
	hasPartInContest = `r.id IN (SELECT COALESCE(other.run_id, r.id) FROM runs r
		LEFT JOIN run_parts own ON own.run_id = r.id LEFT JOIN run_parts other ON other.first_id = own.first_id
		WHERE ` + isInContest + `)`
)

func (want RunFilter) filter() (f filter) {
	match(&f, `r.id = ?`, want.ID)
	match(&f, `r.token = ?`, want.Token)
	match(&f, `r.player_id = ?`, want.Player)
	match(&f, `r.mode = ?`, want.Mode)
	match(&f, `r.score >= CAST(? AS BIGINT)`, want.MinScore)
	match(&f, `r.id < ?`, want.Before)
	if want.Queued {
		match(&f, hasPartInContest, want.Contest)
	} else {
		match(&f, isInContest, want.Contest)
	}
	match(&f, `r.day >= ? AND `+isKept, want.KeptSince)
	if want.Ungrouped {
		f.require(standsAlone)
	}
	if want.Whole {
		f.require(isLastPart)
	}
	if want.Status != "" {
		f.require(hasStatus(want.Status))
	}
	if want.Queued {
		f.require(runQueued)
	}
	if want.TookFirst {
		f.require(`r.took_first`)
	}
	return f
}

// readRuns lets through at once only what players ask for: one run, the records, or their own runs.
func readRuns[T any](ctx context.Context, d *DB, want RunFilter, work func(txn) (T, error)) (T, error) {
	ownRuns := want.Player != 0 && want.Status == "" && want.MinScore == 0 && !want.Queued
	if want.ID != 0 || want.TookFirst || ownRuns {
		return read(ctx, d, work)
	}
	return search(ctx, d, work)
}

// route steers a planner to a page of runs. Left to choose, it walks every run, in the hope of filling the page early.
// No index gives the order of "r.id + 0", so it must find the matches first. SQLite keeps the order of a CROSS JOIN.
type route struct{ from, order string }

var (
	newestFirst  = route{` FROM runs r CROSS JOIN players p`, `r.id DESC`}
	onePlayer    = route{` FROM players p CROSS JOIN runs r`, `r.id DESC`}
	playersFirst = route{` FROM players p CROSS JOIN runs r`, `r.id + 0 DESC`}
)

// Runs lists runs, newest first.
func (d *DB) Runs(ctx context.Context, want RunFilter) ([]Run, error) {
	return readRuns(ctx, d, want, func(t txn) ([]Run, error) {
		switch {
		case want.Player != 0:
			return t.runs(want.filter(), onePlayer, want.Limit)
		case want.ID != 0, want.Contest != 0, want.TookFirst, want.Queued,
			want.Status == StatusHidden, want.Status == StatusWithdrawn:
			// Each has an index of its own, in order.
		case want.Status != "" && want.Status != StatusRanked:
			return t.runs(want.filter(), playersFirst, want.Limit)
		case want.Mode != "" || want.MinScore != 0:
			return t.runsByBlock(want)
		}
		return t.runs(want.filter(), newestFirst, want.Limit)
	})
}

func (t txn) runs(f filter, by route, limit int) ([]Run, error) {
	f.require(`p.id = r.player_id`)
	return t.page(by.from+f.clause(by.order, limit), f.args)
}

// page picks IDs from indexes, and reads only those runs.
func (t txn) page(from string, args []any) ([]Run, error) {
	return all(t, runColumns, selectRun+` WHERE r.id IN (SELECT r.id`+from+`) ORDER BY r.id DESC`, args...)
}

// The index runs_by_block sorts each block of IDs by mode and score. A block without a match then costs one look, and
// a page is sorted from a few blocks, however many runs match in all.
const (
	blockOfRun     = `r.id / 8192`
	blocksPerQuery = 6
)

func (t txn) runsByBlock(want RunFilter) ([]Run, error) {
	block, err := one(t, single[int], `SELECT `+blockOfRun+` FROM runs r WHERE r.id < $1 ORDER BY r.id DESC LIMIT 1`,
		cmp.Or(want.Before, math.MaxInt64))
	runs, limit := []Run{}, cmp.Or(max(want.Limit, 0), math.MaxInt)
	for size := 1; err == nil && block >= 0 && len(runs) < limit; size = min(2*size, blocksPerQuery) {
		var blocks []int
		for ; len(blocks) < size; block-- {
			blocks = append(blocks, block)
		}
		f := want.blockFilter(blocks)
		var more []Run
		more, err = t.page(` FROM runs r`+f.clause(`r.id + 0 DESC`, limit-len(runs)), f.args)
		runs = append(runs, more...)
	}
	return runs, unlessNotFound(err)
}

// blockFilter does without a join to players, for which PostgreSQL would read them all for each few blocks.
func (want RunFilter) blockFilter(blocks []int) filter {
	f := RunFilter{Mode: want.Mode, MinScore: want.MinScore, Before: want.Before}.filter()
	among(&f, blockOfRun, blocks)
	if want.Mode == "" {
		among(&f, `r.mode`, engine.Modes())
	}
	if want.Status == StatusRanked {
		f.require(isShown + ` AND r.player_id NOT IN (` + playersOffBoards + `)`)
	}
	return f
}

// CountRuns counts the runs that match, whatever the limit.
func (d *DB) CountRuns(ctx context.Context, want RunFilter) (int, error) {
	f := want.filter()
	return readRuns(ctx, d, want, func(t txn) (int, error) {
		return one(t, single[int], `SELECT COUNT(*)`+fromRuns+f.clause("1", 0), f.args...)
	})
}
