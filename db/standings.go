package db

import (
	"context"
	"time"
)

// Entry is a player's best on a board. Equal scores share a rank.
type Entry struct {
	Rank   int       `json:"rank"`
	Player string    `json:"player"`
	Score  int       `json:"score"`
	Run    RunID     `json:"run"`
	At     time.Time `json:"at"`
	// MS is the game time, on a board that ranks by it.
	MS int `json:"ms,omitempty"`
}

// Standings is a part of a board.
type Standings struct {
	Entries []Entry
	// Offset is how many entries come before these.
	Offset int
	// Own is the asking player's entry, on the page or off it. Its Rank is 0 if they have none.
	Own     Entry
	Players int
}

// entryFields selects an entry of bests b, or an empty one where a join found none. It leaves the rank out.
const entryFields = `COALESCE((SELECT name FROM players WHERE id = b.player_id), ''),
	CASE WHEN b.score < 0 THEN (SELECT score FROM runs WHERE id = b.run_id) ELSE COALESCE(b.score, 0) END,
	COALESCE(b.run_id, 0), COALESCE(b.at, 0), CASE WHEN b.score < 0 THEN -b.score ELSE 0 END`

func entryColumns(e *Entry) []any { return []any{&e.Player, &e.Score, &e.Run, instant{&e.At}, &e.MS} }

// Top returns a board's first entries, equal scores earliest first, and where a player stands.
func (d *DB) Top(ctx context.Context, board Board, limit int, asker PlayerID) (Standings, error) {
	return read(ctx, d, func(t txn) (Standings, error) {
		s, err := t.standing(board.row(), asker)
		if err != nil {
			return s, err
		}
		s.Entries, err = t.entries(board.row(), limit)
		return s, err
	})
}

func (t txn) entries(board boardRow, limit int) ([]Entry, error) {
	entries, err := all(t, entryColumns,
		`SELECT `+entryFields+` FROM bests b WHERE `+onBoard+boardOrder+` LIMIT $4`, board.args(limit)...)
	rankEntries(entries)
	return entries, err
}

func rankEntries(entries []Entry) {
	rankInOrder(entries, func(e *Entry) (*int, int) { return &e.Rank, int(e.Points()) })
}

// rankInOrder numbers rows that are sorted best first. Rows that are level share a rank.
func rankInOrder[T any](rows []T, rankAndPoints func(*T) (rank *int, points int)) {
	var lastRank, lastPoints int
	for i := range rows {
		rank, points := rankAndPoints(&rows[i])
		if i == 0 || points != lastPoints {
			lastRank, lastPoints = i+1, points
		}
		*rank = lastRank
	}
}

// standing returns a board's [Standings] without the entries.
func (t txn) standing(board boardRow, asker PlayerID) (Standings, error) {
	const players = `(SELECT COALESCE(SUM(players), 0) FROM score_counts c WHERE c.board_id = boards.id`
	var id boardID
	s, err := one(t, func(s *Standings) []any { return append(entryColumns(&s.Own), &s.Own.Rank, &s.Players, &id) },
		`SELECT `+entryFields+`, CASE WHEN b.score IS NULL THEN 0 ELSE 1 + `+players+` AND c.score > b.score) END,
		`+players+`), boards.id FROM boards LEFT JOIN bests b ON b.board_id = boards.id AND b.player_id = $4
		WHERE `+isBoard, board.args(asker)...)
	if t.deferred != nil {
		t.deferred.amend(id, &s)
	}
	return s, unlessNotFound(err)
}

// Ranking is the part of a board that is the same for every viewer. It holds until the board's version changes.
type Ranking struct {
	Version BoardVersion
	Entries []Entry
	Players int
	counts  scoreCounts
}

// RankOf returns the rank of a score, or of any [Points], on the page or off it.
func (r Ranking) RankOf(score int) int { return 1 + r.counts.above(score) }

// Ranking reads a board's first entries, for viewers to share.
func (d *DB) Ranking(ctx context.Context, board Board, limit int) (Ranking, error) {
	row := board.row()
	return read(ctx, d, func(t txn) (r Ranking, err error) {
		r.Version, err = one(t, single[BoardVersion], `SELECT version FROM boards WHERE `+isBoard, row.args()...)
		if unlessNotFound(err) != nil {
			return r, err
		}
		r.Entries, err = t.entries(row, limit)
		if err != nil {
			return r, err
		}
		r.counts, err = t.scoreCounts(row)
		for _, count := range r.counts {
			r.Players += count.players
		}
		return r, err
	})
}

// VersionAndEntry returns a board's version, which says whether a shared [Ranking] still holds, and the viewer's own
// entry without its rank. The entry's Run is 0 if the key's player has none.
func (d *DB) VersionAndEntry(ctx context.Context, board Board, viewer Fingerprint) (BoardVersion, Entry, error) {
	var version BoardVersion
	var own Entry
	err := d.readRow(ctx, append(entryColumns(&own), &version), `SELECT `+entryFields+`, version FROM boards
		LEFT JOIN bests b ON b.board_id = boards.id
		AND b.player_id = (SELECT player_id FROM player_keys WHERE fingerprint = $4) WHERE `+isBoard,
		board.row().args(viewer)...)
	return version, own, unlessNotFound(err)
}
