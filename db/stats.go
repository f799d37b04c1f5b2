package db

import (
	"context"
	"maps"

	"arcade.example/snake/engine"
)

const millisPerDay = secondsPerDay * 1000

// Stats counts the play of some days.
type Stats struct {
	// Stored is how many players there are in all, and Active how many saved a run on any of the days.
	Stored, Active int
	Days           []DayStats
}

// DayStats counts what was saved on one day.
type DayStats struct {
	Day Day
	// Of the players who saved a run or a part of one, New were first stored that day, and Returning were not.
	New, Returning int
	// Runs counts a resumed run once, on the day of its last part.
	Runs map[engine.Mode]int
}

// Stats counts every day from first to last, in order. Its cost grows with the runs saved since first.
func (d *DB) Stats(ctx context.Context, first, last Day) (Stats, error) {
	return search(ctx, d, func(t txn) (Stats, error) {
		// The search starts a day early, as a run that waited out a failure was stored after later runs.
		from, err := t.firstRunOf(first - 1)
		if err != nil {
			return Stats{}, err
		}
		saves, err := t.savesOn(first, last, allRunsFrom, from)
		if err != nil {
			return Stats{}, err
		}
		continued, err := t.savesOn(first, last, continuedPartsFrom, from)
		if err != nil {
			return Stats{}, err
		}
		arrivals, err := t.arrivalsSince(first)
		if err != nil {
			return Stats{}, err
		}
		stats := tally(saves, continued, arrivals, first, last)
		// Forgotten players have no name. The index on lower(name) finds those few, so no row need be read.
		stats.Stored, err = one(t, single[int],
			`SELECT (SELECT COUNT(*) FROM players) - (SELECT COUNT(*) FROM players WHERE lower(name) IS NULL)`)
		return stats, err
	})
}

type playerDay struct {
	player PlayerID
	day    Day
}

// arrivalsSince lists the players who were first stored on or after a day, each with that day. One scan costs less than
// a look-up for each run.
func (t txn) arrivalsSince(first Day) ([]playerDay, error) {
	return all(t, func(p *playerDay) []any { return []any{&p.player, &p.day} },
		`SELECT id, created_at / $1 FROM players WHERE created_at >= $2`, millisPerDay, millis(first.Start()))
}

// countedSave is a stored run, or a part of one.
type countedSave struct {
	playerDay
	mode engine.Mode
}

// runsFrom is a condition that selects runs from the ID $1 on.
type runsFrom string

const (
	allRunsFrom runsFrom = `r.id >= $1`
	// A second query for these few parts costs less than asking of every run whether another continues it.
	continuedPartsFrom runsFrom = `r.id IN (SELECT continues FROM run_parts WHERE continues >= $1)`
)

// savesOn lists the runs that were saved on some days. It does not use the column day, which is the day of a run's
// board and may be earlier.
func (t txn) savesOn(first, last Day, which runsFrom, from RunID) ([]countedSave, error) {
	return all(t, func(s *countedSave) []any { return []any{&s.day, &s.player, &s.mode} },
		`SELECT r.at / $2, r.player_id, r.mode FROM runs r WHERE `+string(which)+` AND r.at >= $3 AND r.at < $4`,
		from, millisPerDay, millis(first.Start()), millis((last + 1).Start()))
}

// firstRunOf finds the ID at which a day's runs begin, by binary search. No index has runs' times, but IDs rise with
// time.
func (t txn) firstRunOf(day Day) (low RunID, err error) {
	high, err := one(t, single[RunID], `SELECT COALESCE(MAX(id), 0) FROM runs`)
	if err != nil {
		return 0, err
	}
	for low < high {
		middle := (low + high) / 2
		at, err := one(t, single[int64], `SELECT at FROM runs WHERE id >= $1 ORDER BY id LIMIT 1`, middle)
		if err != nil {
			return 0, err
		}
		if at < millis(day.Start()) {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, nil
}

// tally counts in one pass what SQL would sort three times for. A part that another continues is no run of its own.
func tally(saves, continued []countedSave, arrivals []playerDay, first, last Day) (stats Stats) {
	for day := first; day <= last; day++ {
		stats.Days = append(stats.Days, DayStats{Day: day, Runs: map[engine.Mode]int{}})
	}
	isNew := map[playerDay]bool{}
	for _, arrival := range arrivals {
		isNew[arrival] = true
	}
	active := make(map[PlayerID]bool, len(saves))
	seen := make(map[playerDay]bool, len(saves))
	for _, s := range saves {
		day := &stats.Days[s.day-first]
		day.Runs[s.mode]++
		if seen[s.playerDay] {
			continue
		}
		active[s.player] = true
		seen[s.playerDay] = true
		if isNew[s.playerDay] {
			day.New++
		} else {
			day.Returning++
		}
	}
	for _, part := range continued {
		stats.Days[part.day-first].Runs[part.mode]--
	}
	for _, day := range stats.Days {
		maps.DeleteFunc(day.Runs, func(_ engine.Mode, runs int) bool { return runs == 0 })
	}
	stats.Active = len(active)
	return stats
}
