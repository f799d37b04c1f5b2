package db

import (
	"context"
	"time"

	"arcade.example/snake/engine"
)

// NextAbove returns the entry just above a player's own, without its rank. Its Run is 0 if there is none.
func (d *DB) NextAbove(ctx context.Context, board Board, own Entry) (next Entry, err error) {
	err = d.readRow(ctx, entryColumns(&next), `SELECT `+entryFields+` FROM bests b WHERE `+onBoard+` AND score > $4`+
		boardOrderReversed+` LIMIT 1`, board.row().args(own.Points())...)
	return next, unlessNotFound(err)
}

// Place is a player's entry on a [HomeBoard], without its rank.
type Place struct {
	Mode engine.Mode
	Entry
	// PassedBy is the latest player to have got ahead of the entry, if anyone has.
	PassedBy string
}

// nearestAbove is how many of the entries just above a player's are searched for someone who has passed them.
const nearestAbove = "100"

// Places lists a player's entries, with who has passed them since their last run, or since seen if that is later.
func (d *DB) Places(ctx context.Context, id PlayerID, today Day, seen time.Time) ([]Place, error) {
	return read(ctx, d, func(t txn) (places []Place, err error) {
		lastRun, err := one(t, single[int64], `SELECT at FROM runs WHERE player_id = $1 ORDER BY id DESC LIMIT 1`, id)
		if err != nil {
			return nil, unlessNotFound(err)
		}
		var boards []Board
		for _, mode := range engine.Modes() {
			boards = append(boards, HomeBoard(mode, today))
		}
		var homes filter
		amongBoards(&homes, boards)
		homes.require(`boards.id = board_id`)
		match(&homes, `player_id = ?`, id)
		places, err = all(t, func(p *Place) []any { return append(entryColumns(&p.Entry), &p.Mode) },
			`SELECT `+entryFields+`, mode FROM boards CROSS JOIN bests b`+homes.clause("mode", 0), homes.args...)
		if err != nil {
			return nil, err
		}
		since := max(lastRun, millis(seen))
		for i, place := range places {
			places[i].PassedBy, err = t.passedBy(HomeBoard(place.Mode, today), place.Entry, since)
			if err != nil {
				return nil, err
			}
		}
		return places, nil
	})
}

// passedBy names the latest player to have passed an entry since a time. It ignores players who were already ahead.
func (t txn) passedBy(board Board, own Entry, since int64) (string, error) {
	row := board.row()
	name, err := one(t, single[string], `SELECT (SELECT name FROM players WHERE id = b.player_id)
		FROM (SELECT player_id, at FROM bests WHERE `+onBoard+` AND score > $4`+boardOrderReversed+`
		LIMIT `+nearestAbove+`) b WHERE at > $5 AND NOT EXISTS (SELECT 1 FROM runs r WHERE r.player_id = b.player_id
		AND r.mode = $1 AND `+runPoints+` > $4 AND r.day >= $6 AND r.at <= $5 AND `+isShown+`) ORDER BY at DESC LIMIT 1`,
		row.args(own.Points(), since, row.starts/millisPerDay)...)
	return name, unlessNotFound(err)
}

// Titles counts the boards of past days and weeks on which a player came first or equal first, and was not alone.
func (d *DB) Titles(ctx context.Context, id PlayerID, now time.Time) (days, weeks int, err error) {
	err = d.readRow(ctx, []any{&days, &weeks}, `SELECT COUNT(*) FILTER (WHERE ends - starts = $3),
		COUNT(*) FILTER (WHERE ends - starts > $3) FROM bests b CROSS JOIN boards
		WHERE b.player_id = $1 AND boards.id = b.board_id AND ends <= $2
		AND NOT EXISTS (SELECT 1 FROM bests WHERE board_id = b.board_id AND score > b.score)
		AND EXISTS (SELECT 1 FROM bests WHERE board_id = b.board_id AND player_id <> $1)`, id, millis(now), millisPerDay)
	return days, weeks, err
}
