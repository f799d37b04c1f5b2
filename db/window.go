package db

import (
	"context"
	"errors"
	"slices"
	"strings"
)

// ErrNotOnBoard means that the player whom a [Window] is around has no row. It does not say whether they exist.
var ErrNotOnBoard = errors.New("that player is not on the board")

// Window says which rows of a board are wanted.
type Window struct {
	// Rows is how many at most, and Offset how many come before them.
	Rows, Offset int
	// Around, in place of an Offset, is a player whose row is in the middle. The name may be in any letter case.
	Around string
}

// First returns the window on a board's first rows.
func First(rows int) Window { return Window{Rows: rows} }

// IsAround reports whether a player is the one in the window's middle.
func (w Window) IsAround(player string) bool {
	return w.Around != "" && strings.EqualFold(player, w.Around)
}

// centred returns the offset that puts a row in the middle, or as near to that as keeps the window full.
func (w Window) centred(row, total int) int { return max(0, min(row-w.Rows/2, total-w.Rows)) }

// cutOut applies a window to a board that is in memory.
func cutOut[T any](w Window, all []T, inMiddle func(T) bool) (rows []T, offset int, err error) {
	offset = w.Offset
	if w.Around != "" {
		middle := slices.IndexFunc(all, inMiddle)
		if middle < 0 {
			return nil, 0, ErrNotOnBoard
		}
		offset = w.centred(middle, len(all))
	}
	return all[min(offset, len(all)):min(offset+w.Rows, len(all))], offset, nil
}

// Standings is [DB.Top] for any part of a board.
func (d *DB) Standings(ctx context.Context, board Board, want Window, asker PlayerID) (Standings, error) {
	row := board.row()
	return read(ctx, d, func(t txn) (Standings, error) {
		s, err := t.standing(row, asker)
		if err != nil {
			return s, err
		}
		counts, err := t.scoreCounts(row)
		if err != nil {
			return s, err
		}
		s.Offset = want.Offset
		if want.Around != "" {
			above, err := t.rowsAbove(row, counts, want.Around)
			if err != nil {
				return s, err
			}
			s.Offset = want.centred(above, s.Players)
		}
		s.Entries, err = t.entriesFrom(row, counts, s.Offset, want.Rows)
		return s, err
	})
}

// rowsAbove counts the rows before a player's. It walks only those that tie with it.
func (t txn) rowsAbove(board boardRow, counts scoreCounts, player string) (int, error) {
	type position struct{ score, earlierTies int }
	found, err := one(t, func(p *position) []any { return []any{&p.score, &p.earlierTies} },
		`SELECT score, (SELECT COUNT(*) FROM bests WHERE board_id = b.board_id AND score = b.score
		AND (at, run_id) < (b.at, b.run_id)) FROM bests b WHERE `+onBoard+`
		AND player_id = (SELECT id FROM players WHERE lower(name) = $4)`, board.args(strings.ToLower(player))...)
	if errors.Is(err, ErrNotFound) {
		return 0, ErrNotOnBoard
	}
	return counts.above(found.score) + found.earlierTies, err
}

// entriesFrom starts at the score that the first row has, so that a late page costs no more than an early one.
func (t txn) entriesFrom(board boardRow, counts scoreCounts, offset, limit int) ([]Entry, error) {
	score, found := counts.scoreAt(offset)
	if !found {
		return []Entry{}, nil
	}
	entries, err := all(t, entryColumns, `SELECT `+entryFields+` FROM (SELECT player_id, score, at, run_id FROM bests
		WHERE `+onBoard+` AND score <= $4`+boardOrder+` LIMIT $5 OFFSET $6) b`+boardOrder,
		board.args(score, limit, offset-counts.above(score))...)
	for i, entry := range entries {
		entries[i].Rank = 1 + counts.above(int(entry.Points()))
	}
	return entries, err
}

// scoreCounts say how many players have each score on a board, the highest score first.
type scoreCounts []scoreCount

type scoreCount struct{ score, players int }

func (t txn) scoreCounts(board boardRow) (scoreCounts, error) {
	return all(t, func(c *scoreCount) []any { return []any{&c.score, &c.players} },
		`SELECT score, players FROM score_counts WHERE `+onBoard+` ORDER BY score DESC`, board.args()...)
}

// above counts the players who have more than a score.
func (counts scoreCounts) above(score int) (players int) {
	for _, count := range counts {
		if count.score <= score {
			break
		}
		players += count.players
	}
	return players
}

// scoreAt returns the score of the row that has so many before it.
func (counts scoreCounts) scoreAt(offset int) (score int, found bool) {
	for _, count := range counts {
		offset -= count.players
		if offset < 0 {
			return count.score, true
		}
	}
	return 0, false
}
