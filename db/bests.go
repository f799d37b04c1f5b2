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
	// day is the run's own, and firstDay that of its first part.
	day, firstDay Day
	at            int64
	// contest is 0 unless the run counts for one.
	contest ContestID
}

// boards returns the boards of the run's periods, longest first. A resumed run counts only for a period that holds its
// first part too. Otherwise a paused run could win each new day unplayed, or be played on to change a past day.
func (b best) boards() (boards []boardRow) {
	for _, period := range Periods() {
		board := Board{b.mode, period.Around(b.day)}
		if board.Holds(b.firstDay) {
			boards = append(boards, board.row())
		}
	}
	return boards
}

func (b best) contestBoard() []boardRow {
	if b.contest == 0 {
		return nil
	}
	return []boardRow{Contest{ID: b.contest, Mode: b.mode}.Board().row()}
}

// offerBest puts the run on a board unless the player's entry there is better, or as good and no later. Runs can be
// saved out of order, by two nodes or after a failure.
func (t txn) offerBest(id PlayerID, board boardRow, b best) (placed bool, err error) {
	old, err := one(t, func(old *best) []any { return []any{&old.score, &old.at} },
		`SELECT score, at FROM bests WHERE player_id = $4 AND `+onBoard, board.args(id)...)
	if errors.Is(err, ErrNotFound) {
		return true, t.replaceBest(id, board, nil, b)
	}
	if err != nil {
		return false, err
	}
	if old.score > b.score || old.score == b.score && old.at <= b.at {
		return false, nil
	}
	return true, t.replaceBest(id, board, &old, b)
}

// replaceBest stores a player's entry on a board, and updates the score counts. Old is nil if they had no entry.
func (t txn) replaceBest(id PlayerID, row boardRow, old *best, next best) error {
	board, err := t.changeBoard(row)
	if err != nil {
		return err
	}
	if old != nil {
		if err := t.addToCount(board, old.score, -1); err != nil {
			return err
		}
	}
	err = t.exec(`INSERT INTO bests (player_id, board_id, score, at, run_id) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (player_id, board_id) DO UPDATE SET score = $3, at = $4, run_id = $5`,
		id, board, next.score, next.at, next.run)
	if err != nil {
		return err
	}
	return t.addToCount(board, next.score, +1)
}

func (t txn) addToCount(board boardID, score, gain int) error {
	if t.deferred != nil {
		t.deferred.counts[board][score] += gain
		return nil
	}
	return t.exec(addCounts(`VALUES ($1, $2, $3)`), board, score, gain)
}

// addCounts is a statement that adds to score_counts. Each row is a board, a score, and how many players it gains.
func addCounts(rows string) string {
	return `INSERT INTO score_counts (board_id, score, players) ` + rows + `
		ON CONFLICT (board_id, score) DO UPDATE SET players = score_counts.players + excluded.players`
}

// queueTopTen puts the all-time top ten in the moderators' queue, except for runs that have been there before.
func (t txn) queueTopTen(mode engine.Mode) error {
	return t.exec(`UPDATE runs SET review = 'queued' WHERE review = 'none'
		AND id IN (SELECT run_id FROM bests WHERE `+onBoard+boardOrder+` LIMIT 10)`,
		Board{Mode: mode}.row().args()...)
}
