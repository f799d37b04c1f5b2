package db

import (
	"maps"
	"slices"
)

// slot is where a player's best on a board goes.
type slot struct {
	player PlayerID
	board  boardRow
}

// filling is what a slot holds.
type filling struct {
	run   RunID
	score int
	at    int64
}

// rebuildBests gives players the places that they deserve. A board that has them right is left unchanged.
func (t txn) rebuildBests(players []PlayerID) error {
	added, err := t.deservedBests(players)
	if err != nil {
		return err
	}
	removed, err := t.storedBests(players)
	if err != nil {
		return err
	}
	for s, stored := range removed {
		if added[s] == stored {
			delete(added, s)
			delete(removed, s)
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

// deservedBests derives players' places on every board from their runs.
func (t txn) deservedBests(players []PlayerID) (map[slot]filling, error) {
	type rankedRun struct {
		player PlayerID
		best
	}
	runs, err := all(t, func(r *rankedRun) []any {
		return []any{&r.player, &r.run, &r.mode, &r.score, &r.day, &r.firstDay, &r.at, &r.contest}
	}, `SELECT * FROM (SELECT player_id, r.id AS run_id, mode, `+runPoints+` AS score, day, `+firstPartDay+`, at,
		`+countedContest+` FROM players p CROSS JOIN runs r
		WHERE p.id IN `+playerList+` AND r.player_id = p.id AND `+isRanked+`) ranked`+boardOrder, idsOf(players))
	bests := map[slot]filling{}
	for _, run := range runs {
		for _, board := range append(run.boards(), run.contestBoard()...) {
			s := slot{run.player, board}
			if _, taken := bests[s]; !taken {
				bests[s] = filling{run.run, run.score, run.at}
			}
		}
	}
	return bests, err
}

func (t txn) storedBests(players []PlayerID) (map[slot]filling, error) {
	type storedBest struct {
		slot
		filling
	}
	rows, err := all(t, func(b *storedBest) []any {
		return append(b.board.columns(), &b.player, &b.run, &b.score, &b.at)
	}, `SELECT `+boardFields+`, player_id, run_id, score, at FROM bests CROSS JOIN boards
		WHERE player_id IN `+playerList+` AND boards.id = board_id`, idsOf(players))
	bests := make(map[slot]filling, len(rows))
	for _, row := range rows {
		bests[row.slot] = row.filling
	}
	return bests, err
}

// changeBoardsHolding is [txn.changeBoard] for the boards of many slots.
func (t txn) changeBoardsHolding(slots []slot) (map[boardRow]boardID, error) {
	type given struct {
		Mode, Ordering string
		Starts, Ends   int64
	}
	boards := map[given]bool{}
	for _, s := range slots {
		boards[given{s.board.mode, string(s.board.ordering), s.board.starts, s.board.ends}] = true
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
func bestRows(bests map[slot]filling, boards map[boardRow]boardID) string {
	type row struct {
		Player PlayerID
		Board  boardID
		Run    RunID
		Score  int
		At     int64
	}
	rows := make([]row, 0, len(bests))
	for s, f := range bests {
		rows = append(rows, row{s.player, boards[s.board], f.run, f.score, f.at})
	}
	return rowsOf(rows)
}

var (
	selectSlot  = `SELECT ` + numberIn("Player") + `, ` + numberIn("Board")
	selectScore = `SELECT ` + numberIn("Board") + `, ` + numberIn("Score")

	removeBests = []string{
		`DELETE FROM bests WHERE (player_id, board_id) IN (` + selectSlot + fromRows + `)`,
		addCounts(selectScore + `, -COUNT(*)` + fromRows + ` GROUP BY 1, 2`),
	}
	addBests = []string{
		`INSERT INTO bests (player_id, board_id, score, at, run_id) ` +
			selectSlot + `, ` + numberIn("Score") + `, ` + numberIn("At") + `, ` + numberIn("Run") + fromRows,
		addCounts(selectScore + `, COUNT(*)` + fromRows + ` GROUP BY 1, 2`),
	}
)
