package db

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"arcade.example/snake/engine"
)

// Board names a leaderboard.
type Board struct {
	Mode engine.Mode
	Scope
}

// HomeBoard is the board that a mode shows first and counts bests on.
func HomeBoard(mode engine.Mode, day Day) Board {
	if mode.Daily() {
		return Board{mode, PeriodDay.Around(day)}
	}
	return Board{Mode: mode}
}

// ordering is how a board orders runs.
type ordering string

// Either puts the most [Points] first, and the earliest of equal ones.
const (
	// Both orderings put the most [Points] first, and the earliest run among equals.
	byScore ordering = "score"
	byTime  ordering = "time"
)

const (
	boardOrder         = ` ORDER BY score DESC, at, run_id`
	boardOrderReversed = ` ORDER BY score, at DESC, run_id DESC`
)

// boardRow is a board as it is stored. It takes runs from starts until just before ends, in milliseconds.
type boardRow struct {
	// mode may have a contest's ID appended, as [Board.row] explains. Compare it, and never parse it.
	mode         string
	starts, ends int64
	ordering     ordering
}

const boardFields = `mode, starts, ends, ordering`

func (b *boardRow) columns() []any { return []any{&b.mode, &b.starts, &b.ends, &b.ordering} }

// row is the one place that knows how a scope is stored.
func (b Board) row() boardRow {
	row := boardRow{mode: string(b.Mode), ends: math.MaxInt64, ordering: byScore}
	if b.Mode.Goal() > 0 {
		row.ordering = byTime
	}
	if b.days != 0 {
		row.starts = millis(b.first.Start())
		row.ends = millis((b.first + b.days).Start())
	}
	// A column for the contest would have to join the table's unique key. SQLite can change that only by rebuilding the
	// table, and dropping the old one would delete every entry that refers to it.
	if b.contest != 0 {
		row.mode += fmt.Sprint(" contest ", b.contest)
	}
	return row
}

// These conditions find the board that [boardRow.args] names. A board that nobody has been on has no row.
const (
	isBoard = `mode = $1 AND starts = $2 AND ends = $3`
	onBoard = `board_id = (SELECT id FROM boards WHERE ` + isBoard + `)`
)

func (b boardRow) args(more ...any) []any { return append([]any{b.mode, b.starts, b.ends}, more...) }

// amongBoards limits a query on the table boards to the given boards.
func amongBoards(f *filter, boards []Board) {
	either := make([]string, len(boards))
	for i, board := range boards {
		row := board.row()
		either[i] = fmt.Sprintf(`mode = %s AND starts = %s AND ends = %s`,
			f.bind(row.mode), f.bind(row.starts), f.bind(row.ends))
	}
	f.require(`(` + strings.Join(either, " OR ") + `)`)
}

type boardID int64

// BoardVersion changes with anything that a board shows. It is 0 for a board that nobody has been on.
type BoardVersion int64

// newVersion is random, because a counter would repeat its values after a restore or a failover.
func newVersion() BoardVersion { return BoardVersion(1 + rand.Int64N(math.MaxInt64)) }

// changeBoard gives a board a new version, and stores the board if it is new. Call it before changing its entries.
func (t txn) changeBoard(board boardRow) (boardID, error) {
	if t.deferred != nil {
		return t.deferBoardChange(board)
	}
	return one(t, single[boardID], `INSERT INTO boards (mode, starts, ends, ordering, version)
		VALUES ($1, $2, $3, $4, $5) ON CONFLICT (mode, starts, ends) DO UPDATE SET version = $5 RETURNING id`,
		board.args(board.ordering, newVersion())...)
}

func (t txn) changeBoardsOf(id PlayerID) error {
	return t.exec(`UPDATE boards SET version = $2 WHERE id IN (SELECT board_id FROM bests WHERE player_id = $1)`,
		id, newVersion())
}
