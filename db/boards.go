package db

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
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

// Date returns the day as YYYY-MM-DD.
func (d Day) Date() string { return d.Start().Format(time.DateOnly) }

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

// First is the first day of a day's or a week's board.
func (b Board) First() Day {
	if b.Period == PeriodWeek {
		return b.Day.monday()
	}
	return b.Day
}

// HomeBoard is the board that a mode shows first and counts bests on.
func HomeBoard(mode engine.Mode, day Day) Board {
	if mode.Daily() {
		return Board{Mode: mode, Period: PeriodDay, Day: day}
	}
	return Board{Mode: mode, Period: PeriodAll, Day: day}
}

// ordering is how a board orders runs.
type ordering string

// Either puts the most [Points] first, and the earliest of equal ones.
const (
	byScore ordering = "score"
	byTime  ordering = "time"
)

const (
	boardOrder         = ` ORDER BY score DESC, at, run_id`
	boardOrderReversed = ` ORDER BY score, at DESC, run_id DESC`
)

// boardRow is a board as it is stored. It takes runs from starts until just before ends, in milliseconds.
type boardRow struct {
	mode         engine.Mode
	starts, ends int64
	ordering     ordering
}

const boardFields = `mode, starts, ends, ordering`

func (b *boardRow) columns() []any { return []any{&b.mode, &b.starts, &b.ends, &b.ordering} }

func (b Board) row() boardRow {
	row := boardRow{mode: b.Mode, ends: math.MaxInt64, ordering: byScore}
	if b.Mode.Goal() > 0 {
		row.ordering = byTime
	}
	switch b.Period {
	case PeriodAll, "":
	case PeriodDay:
		row.starts, row.ends = millis(b.Day.Start()), millis((b.Day + 1).Start())
	case PeriodWeek:
		row.starts, row.ends = millis(b.Day.monday().Start()), millis((b.Day.monday() + 7).Start())
	default: // a contest's, which may share its mode and its hours with another
		row.mode += engine.Mode(" " + b.Period)
	}
	return row
}

// These find the board that [boardRow.args] names. One that nobody has been on has no row.
const (
	isBoard = `mode = $1 AND starts = $2 AND ends = $3`
	onBoard = `board_id = (SELECT id FROM boards WHERE ` + isBoard + `)`
)

func (b boardRow) args(more ...any) []any { return append([]any{b.mode, b.starts, b.ends}, more...) }

// amongBoards requires a row of boards to be one of these.
func amongBoards(f *filter, boards []Board) {
	either := make([]string, len(boards))
	for i, board := range boards {
		row := board.row()
		either[i] = fmt.Sprintf(`mode = %s AND starts = %s AND ends = %s`,
			f.slot(row.mode), f.slot(row.starts), f.slot(row.ends))
	}
	f.require(`(` + strings.Join(either, " OR ") + `)`)
}

type boardID int64

// BoardVersion changes with anything that a board shows. It is 0 for a board that nobody has been on.
type BoardVersion int64

// newVersion is random, because a count would come round again after a restore or a failover.
func newVersion() BoardVersion { return BoardVersion(1 + rand.Int64N(math.MaxInt64)) }

// changeBoard comes before any change to a board's entries. It stores the board if it is new.
func (t txn) changeBoard(board boardRow) (boardID, error) {
	if t.beside != nil {
		return t.boardBeside(board)
	}
	return one(t, single[boardID], `INSERT INTO boards (mode, starts, ends, ordering, version)
		VALUES ($1, $2, $3, $4, $5) ON CONFLICT (mode, starts, ends) DO UPDATE SET version = $5 RETURNING id`,
		board.args(board.ordering, newVersion())...)
}

func (t txn) changeBoardsOf(id PlayerID) error {
	return t.exec(`UPDATE boards SET version = $2 WHERE id IN (SELECT board_id FROM bests WHERE player_id = $1)`,
		id, newVersion())
}
