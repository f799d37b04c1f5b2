package db

import (
	"errors"

	"arcade.example/snake/engine"
)

// best is a run as the boards need it.
type best struct {
	run  RunID
	mode engine.Mode
	// score is in [Points].
	score int
	day   Day
	at    int64
	// contest is 0 unless the run counts for one.
	contest ContestID
}

// boards returns those of the run's periods, longest first.
func (b best) boards() (boards []boardRow) {
	for _, period := range Periods() {
		boards = append(boards, Board{b.mode, period, b.day}.row())
	}
	return boards
}

func (b best) contestBoard() []boardRow {
	if b.contest == 0 {
		return nil
	}
	return []boardRow{Contest{ID: b.contest, Mode: b.mode}.Board().row()}
}

// offerBest puts the run on a board unless the player has a better there, or one as good that was no later.
// Runs can be saved out of order, by two nodes or after a failure.
func (t txn) offerBest(id PlayerID, board boardRow, b best) (placed bool, err error) {
	old, err := one(t, func(old *best) []any { return []any{&old.score, &old.at} },
		`SELECT score, at FROM bests WHERE player_id = $4 AND `+onBoard, board.args(id)...)
	if errors.Is(err, ErrNotFound) {
		return true, t.replaceBest(id, board, nil, &b)
	} else if err != nil || old.score > b.score || old.score == b.score && old.at <= b.at {
		return false, err
	}
	return true, t.replaceBest(id, board, &old, &b)
}

// replaceBest is the one way that a board's entries change. Nil is no entry.
func (t txn) replaceBest(id PlayerID, row boardRow, old, next *best) error {
	board, err := t.changeBoard(row)
	if err == nil && old != nil {
		err = t.count(board, old.score, -1)
	}
	if err != nil {
		return err
	} else if next == nil {
		return t.exec(`DELETE FROM bests WHERE player_id = $1 AND board_id = $2`, id, board)
	}
	err = t.exec(`INSERT INTO bests (player_id, board_id, score, at, run_id) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (player_id, board_id) DO UPDATE SET score = $3, at = $4, run_id = $5`,
		id, board, next.score, next.at, next.run)
	if err != nil {
		return err
	}
	return t.count(board, next.score, +1)
}

func (t txn) count(board boardID, score, gain int) error {
	if t.beside != nil {
		t.beside.counts[board][score] += gain
		return nil
	}
	return t.exec(addCounts(`($1, $2, $3)`), board, score, gain)
}

// addCounts takes rows of a board, a score, and how many players it gains.
func addCounts(rows string) string {
	return `INSERT INTO score_counts (board_id, score, players) VALUES ` + rows + `
		ON CONFLICT (board_id, score) DO UPDATE SET players = score_counts.players + excluded.players`
}

// deservedBests derives a player's place on every board from their runs.
func (t txn) deservedBests(id PlayerID) (map[boardRow]*best, error) {
	runs, err := all(t, func(b *best) []any { return []any{&b.run, &b.mode, &b.score, &b.day, &b.at, &b.contest} },
		`SELECT * FROM (SELECT r.id AS run_id, mode, `+runPoints+` AS score, day, at, `+countedContest+fromRuns+`
		WHERE player_id = $1 AND `+isRanked+`) ranked`+boardOrder, id)
	bests := map[boardRow]*best{}
	for _, run := range runs {
		for _, board := range append(run.boards(), run.contestBoard()...) {
			if bests[board] == nil {
				bests[board] = &run
			}
		}
	}
	return bests, err
}

// rebuildBests gives a player the places that they deserve. A board that has them right is left unchanged.
func (t txn) rebuildBests(id PlayerID) error {
	deserved, err := t.deservedBests(id)
	if err != nil {
		return err
	}
	type place struct {
		board boardRow
		best
	}
	held, err := all(t, func(p *place) []any {
		return []any{&p.board.mode, &p.board.starts, &p.board.ends, &p.board.ordering, &p.run, &p.score}
	}, `SELECT mode, starts, ends, ordering, run_id, score FROM bests JOIN boards ON boards.id = board_id
		WHERE player_id = $1`, id)
	if err != nil {
		return err
	}
	for _, old := range held {
		if next := deserved[old.board]; next == nil || next.run != old.run || next.score != old.score {
			if err := t.replaceBest(id, old.board, &old.best, next); err != nil {
				return err
			}
		}
		delete(deserved, old.board)
	}
	for board, next := range deserved {
		if err := t.replaceBest(id, board, nil, next); err != nil {
			return err
		}
	}
	return nil
}

// queueTopTen asks moderators to look at the all-time top ten, once a run.
func (t txn) queueTopTen(mode engine.Mode) error {
	return t.exec(`UPDATE runs SET review = 'queued' WHERE review = 'none'
		AND id IN (SELECT run_id FROM bests WHERE `+onBoard+boardOrder+` LIMIT 10)`,
		Board{Mode: mode, Period: PeriodAll}.row().args()...)
}
