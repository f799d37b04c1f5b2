package db

import (
	"context"
	"errors"
	"time"

	"arcade.example/snake/engine"
)

// Day counts UTC days since 1970.
type Day int

const secondsPerDay = 24 * 60 * 60

// DayOf returns the UTC day that t falls in.
func DayOf(t time.Time) Day { return Day(t.Unix() / secondsPerDay) }

// Start returns the day's first instant.
func (d Day) Start() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// monday starts the day's ISO week. Day 0 was a Thursday.
func (d Day) monday() Day { return d - (d+3)%7 }

// Period is the stretch of time that a board covers.
type Period string

// A week is an ISO week, and both it and a day are in UTC.
const (
	PeriodAll  Period = "all"
	PeriodWeek Period = "week"
	PeriodDay  Period = "day"
)

// Periods returns every period, longest first.
func Periods() []Period { return []Period{PeriodAll, PeriodWeek, PeriodDay} }

// Board names a leaderboard: a mode over the period that holds Day.
type Board struct {
	Mode   engine.Mode
	Period Period
	Day    Day
}

// HomeBoard is the board that a mode shows first and counts bests on.
func HomeBoard(mode engine.Mode, day Day) Board {
	if mode.Daily() {
		return Board{Mode: mode, Period: PeriodDay, Day: day}
	}
	return Board{Mode: mode, Period: PeriodAll, Day: day}
}

// boardKey is a board as the tables name it.
type boardKey struct {
	mode engine.Mode
	span int
}

func (b Board) key() boardKey {
	switch b.Period {
	case PeriodDay:
		return boardKey{b.Mode, int(b.Day)}
	case PeriodWeek:
		return boardKey{b.Mode, -int(b.Day.monday())}
	default:
		return boardKey{b.Mode, 0}
	}
}

// Entry is a player's best on a board. Equal scores share a rank.
type Entry struct {
	Rank   int       `json:"rank"`
	Player string    `json:"player"`
	Score  int       `json:"score"`
	Run    RunID     `json:"run"`
	At     time.Time `json:"at"`
}

// Standings is the top of a board.
type Standings struct {
	Entries []Entry
	// Own is the asking player's entry, on the page or off it. Its Rank is 0 if they have none.
	Own     Entry
	Players int
}

const selectEntry = `SELECT
	(SELECT 1 + COALESCE(SUM(players), 0) FROM score_counts c WHERE c.span = $1 AND c.mode = $2 AND c.score > b.score),
	(SELECT name FROM players WHERE id = b.player_id), score, run_id, at
	FROM bests b WHERE span = $1 AND mode = $2`

const boardOrder = ` ORDER BY score DESC, at, run_id`

func entryColumns(e *Entry) []any { return []any{&e.Rank, &e.Player, &e.Score, &e.Run, instant{&e.At}} }

// Top returns a board's first entries, equal scores earliest first, and where a player stands.
func (d *DB) Top(ctx context.Context, board Board, limit int, asker PlayerID) (Standings, error) {
	key := board.key()
	return read(ctx, d, func(t txn) (Standings, error) {
		s, err := t.standing(key, asker)
		if err == nil {
			s.Entries, err = all(t, entryColumns, selectEntry+boardOrder+` LIMIT $3`, key.span, key.mode, limit)
		}
		return s, err
	})
}

// standing is Standings without the entries.
func (t txn) standing(board boardKey, asker PlayerID) (s Standings, err error) {
	s.Own, err = one(t, entryColumns, selectEntry+` AND player_id = $3`, board.span, board.mode, asker)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return s, err
	}
	s.Players, err = one(t, single[int],
		`SELECT COALESCE(SUM(players), 0) FROM score_counts WHERE span = $1 AND mode = $2`, board.span, board.mode)
	return s, err
}
