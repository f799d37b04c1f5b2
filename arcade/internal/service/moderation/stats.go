package moderation

import (
	"context"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// MaxStatsDays keeps the runs that are counted at once within the database's timeout.
const MaxStatsDays = 90

// Stats is how much the arcade was played in a period.
type Stats struct {
	PlayersInAll int `json:"players_in_all"`
	// Players counts each player of the period once. New and the run counts are sums over its days.
	Players int `json:"players"`
	New     int `json:"new"`
	RunCounts
	Days []DayStats `json:"days"`
}

// DayStats is [db.DayStats] with its date and its sums.
type DayStats struct {
	Day       time.Time `json:"day"`
	Players   int       `json:"players"`
	New       int       `json:"new"`
	Returning int       `json:"returning"`
	RunCounts
}

// RunCounts is a number of runs, and how many were of each mode. A mode that nobody played is listed with 0.
type RunCounts struct {
	Runs  int                 `json:"runs"`
	Modes map[engine.Mode]int `json:"modes"`
}

func noRuns() RunCounts {
	counts := RunCounts{Modes: map[engine.Mode]int{}}
	for _, mode := range engine.Modes() {
		counts.Modes[mode] = 0
	}
	return counts
}

func (c *RunCounts) add(modes map[engine.Mode]int) {
	for mode, runs := range modes {
		c.Runs += runs
		c.Modes[mode] += runs
	}
}

// Stats counts the players and runs of so many days, oldest first and ending with today.
func (s *Service) Stats(ctx context.Context, actor identity.Actor, days int) (Stats, error) {
	if _, err := s.guard.RequireModerator(ctx, actor); err != nil {
		return Stats{}, err
	}
	today := db.DayOf(time.Now())
	counted, err := s.db.Stats(ctx, today-db.Day(days-1), today)
	if err != nil {
		return Stats{}, err
	}
	stats := Stats{PlayersInAll: counted.Stored, Players: counted.Active, RunCounts: noRuns()}
	for _, d := range counted.Days {
		day := DayStats{
			Day:       d.Day.Start(),
			Players:   d.New + d.Returning,
			New:       d.New,
			Returning: d.Returning,
			RunCounts: noRuns(),
		}
		day.add(d.Runs)
		stats.add(d.Runs)
		stats.New += d.New
		stats.Days = append(stats.Days, day)
	}
	return stats, nil
}
