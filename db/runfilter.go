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
	// Contest selects the runs that count for that contest, or would if they were ranked.
	Contest ContestID
	Before  RunID
	Limit   int
	// Whole leaves out a run that another continues. KeptSince selects the runs from that day on that wait to be resumed.
	// Set Player with either, as no index serves them.
	Whole     bool
	KeptSince Day
	// Ungrouped leaves out the runs that the moderators' queue shows as part of a flood.
	Ungrouped bool
}

const (
	// The redundant "<> 0" lets the planner use the partial index of contests' runs.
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
		f.require(isListedSingly)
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

// readRuns reads at once for what players ask for: one run, the records, or their own runs. Any other filter waits its
// turn as a [search].
func readRuns[T any](ctx context.Context, d *DB, want RunFilter, work func(txn) (T, error)) (T, error) {
	ownRuns := want.Player != 0 && want.Status == "" && want.MinScore == 0 && !want.Queued
	if want.ID != 0 || want.TookFirst || ownRuns {
		return read(ctx, d, work)
	}
	return search(ctx, d, work)
}

// planHint steers the query planner, which would otherwise walk every run in the hope of filling a page early. No index
// gives the order "r.id + 0", so that makes it find the matching runs first. SQLite keeps the order of a CROSS JOIN.
type planHint struct{ from, order string }

var (
	newestFirst  = planHint{` FROM runs r CROSS JOIN players p`, `r.id DESC`}
	onePlayer    = planHint{` FROM players p CROSS JOIN runs r`, `r.id DESC`}
	playersFirst = planHint{` FROM players p CROSS JOIN runs r`, `r.id + 0 DESC`}
)

// Runs lists runs, newest first.
func (d *DB) Runs(ctx context.Context, want RunFilter) ([]Run, error) {
	return readRuns(ctx, d, want, func(t txn) ([]Run, error) {
		switch {
		case want.Player != 0:
			return t.runs(want.filter(), onePlayer, want.Limit)
		case want.ID != 0, want.Contest != 0, want.TookFirst, want.Queued,
			want.Status == StatusHidden, want.Status == StatusWithdrawn:
			// Each of these filters has an index of its own, in the order of IDs.
		case want.Status != "" && want.Status != StatusRanked:
			return t.runs(want.filter(), playersFirst, want.Limit)
		case want.Mode != "" || want.MinScore != 0:
			return t.runsByBlock(want)
		}
		return t.runs(want.filter(), newestFirst, want.Limit)
	})
}

func (t txn) runs(f filter, by planHint, limit int) ([]Run, error) {
	f.require(`p.id = r.player_id`)
	return t.page(by.from+f.clause(by.order, limit), f.args)
}

// page picks IDs from indexes, and reads only those runs.
func (t txn) page(from string, args []any) ([]Run, error) {
	return all(t, runColumns, selectRun+` WHERE r.id IN (SELECT r.id`+from+`) ORDER BY r.id DESC`, args...)
}

// The index runs_by_block sorts each block of IDs by mode and score. A block without a matching run then costs one
// look-up, and a page is sorted from a few blocks, however many runs match in all.
const (
	blockOfRun     = `r.id / 8192`
	blocksPerQuery = 6
)

func (t txn) runsByBlock(want RunFilter) ([]Run, error) {
	runs := []Run{}
	block, err := one(t, single[int], `SELECT `+blockOfRun+` FROM runs r WHERE r.id < $1 ORDER BY r.id DESC LIMIT 1`,
		cmp.Or(want.Before, math.MaxInt64))
	if err != nil {
		return runs, unlessNotFound(err)
	}
	limit := want.Limit
	if limit <= 0 {
		limit = math.MaxInt
	}
	for size := 1; block >= 0 && len(runs) < limit; size = min(2*size, blocksPerQuery) {
		var blocks []int
		for range size {
			blocks = append(blocks, block)
			block--
		}
		f := want.blockFilter(blocks)
		more, err := t.page(` FROM runs r`+f.clause(`r.id + 0 DESC`, limit-len(runs)), f.args)
		if err != nil {
			return nil, err
		}
		runs = append(runs, more...)
	}
	return runs, nil
}

// blockFilter selects the matching runs in some blocks. It avoids a join to players, for which PostgreSQL would read
// every player in each query.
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
