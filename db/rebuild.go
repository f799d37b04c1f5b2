package db

import (
	"maps"
	"slices"
)

// bestKey is the primary key of a row of bests: one player's entry on one board.
type bestKey struct {
	player PlayerID
	board  boardRow
}

// bestValue is the rest of a row of bests.
type bestValue struct {
	run   RunID
	score int
	at    int64
}

// rebuildBests makes players' entries agree with their runs. A board whose entries already agree keeps its version.
func (t txn) rebuildBests(players []PlayerID) error {
	added, err := t.derivedBests(players)
	if err != nil {
		return err
	}
	removed, err := t.storedBests(players)
	if err != nil {
		return err
	}
	for key, stored := range removed {
		if added[key] == stored {
			delete(added, key)
			delete(removed, key)
		}
	}
	if len(added) == 0 && len(removed) == 0 {
		return nil
	}
	changed := slices.AppendSeq(slices.Collect(maps.Keys(added)), maps.Keys(removed))
	boards, err := t.changeBoardsHolding(changed)
	if err != nil {
		return err
	}
	if err := t.execEach(removeBests, bestRows(removed, boards)); err != nil {
		return err
	}
	return t.execEach(addBests, bestRows(added, boards))
}

// derivedBests works out players' entries on every board from their runs.
func (t txn) derivedBests(players []PlayerID) (map[bestKey]bestValue, error) {
	type rankedRun struct {
		player PlayerID
		best
	}
	runs, err := all(t, func(r *rankedRun) []any {
		return []any{&r.player, &r.run, &r.mode, &r.score, &r.day, &r.firstDay, &r.at, &r.contest}
	}, `SELECT * FROM (SELECT player_id, r.id AS run_id, mode, `+runPoints+` AS score, day, `+firstPartDay+`, at,
		`+countedContest+` FROM players p CROSS JOIN runs r
		WHERE p.id IN `+playerList+` AND r.player_id = p.id AND `+isRanked+`) ranked`+boardOrder, idsOf(players))
	bests := map[bestKey]bestValue{}
	for _, run := range runs {
		for _, board := range append(run.boards(), run.contestBoard()...) {
			key := bestKey{run.player, board}
			if _, taken := bests[key]; !taken {
				bests[key] = bestValue{run.run, run.score, run.at}
			}
		}
	}
	return bests, err
}

func (t txn) storedBests(players []PlayerID) (map[bestKey]bestValue, error) {
	type storedBest struct {
		bestKey
		bestValue
	}
	rows, err := all(t, func(b *storedBest) []any {
		return append(b.board.columns(), &b.player, &b.run, &b.score, &b.at)
	}, `SELECT `+boardFields+`, player_id, run_id, score, at FROM bests CROSS JOIN boards
		WHERE player_id IN `+playerList+` AND boards.id = board_id`, idsOf(players))
	bests := make(map[bestKey]bestValue, len(rows))
	for _, row := range rows {
		bests[row.bestKey] = row.bestValue
	}
	return bests, err
}

// changeBoardsHolding is [txn.changeBoard] for the boards of many entries, in one statement.
func (t txn) changeBoardsHolding(keys []bestKey) (map[boardRow]boardID, error) {
	type given struct {
		Mode, Ordering string
		Starts, Ends   int64
	}
	boards := map[given]bool{}
	for _, key := range keys {
		b := key.board
		boards[given{b.mode, string(b.ordering), b.starts, b.ends}] = true
	}
	type stored struct {
		boardRow
		id boardID
	}
	rows, err := all(t, func(b *stored) []any { return append(b.columns(), &b.id) },
		`INSERT INTO boards (`+boardFields+`, version)
		SELECT `+textIn("Mode")+`, `+numberIn("Starts")+`, `+numberIn("Ends")+`, `+textIn("Ordering")+`,
		CAST($2 AS BIGINT)`+fromRows+`
		ON CONFLICT (mode, starts, ends) DO UPDATE SET version = excluded.version RETURNING `+boardFields+`, id`,
		rowsOf(slices.Collect(maps.Keys(boards))), newVersion())
	ids := make(map[boardRow]boardID, len(rows))
	for _, row := range rows {
		ids[row.boardRow] = row.id
	}
	return ids, err
}

// bestRows is the argument of removeBests and addBests.
func bestRows(bests map[bestKey]bestValue, boards map[boardRow]boardID) string {
	type row struct {
		Player PlayerID
		Board  boardID
		Run    RunID
		Score  int
		At     int64
	}
	rows := make([]row, 0, len(bests))
	for key, value := range bests {
		rows = append(rows, row{key.player, boards[key.board], value.run, value.score, value.at})
	}
	return rowsOf(rows)
}

var (
	selectKey   = `SELECT ` + numberIn("Player") + `, ` + numberIn("Board")
	selectScore = `SELECT ` + numberIn("Board") + `, ` + numberIn("Score")

	removeBests = []string{
		`DELETE FROM bests WHERE (player_id, board_id) IN (` + selectKey + fromRows + `)`,
		addCounts(selectScore + `, -COUNT(*)` + fromRows + ` GROUP BY 1, 2`),
	}
	addBests = []string{
		`INSERT INTO bests (player_id, board_id, score, at, run_id) ` +
			selectKey + `, ` + numberIn("Score") + `, ` + numberIn("At") + `, ` + numberIn("Run") + fromRows,
		addCounts(selectScore + `, COUNT(*)` + fromRows + ` GROUP BY 1, 2`),
	}
)
