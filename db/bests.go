package db

import (
	"errors"
	"time"

	"arcade.example/snake/engine"
)

// best is a run as the boards need it.
type best struct {
	run   RunID
	mode  engine.Mode
	score int
	day   Day
	at    int64
}

// oldestKeptDay leaves room for a run that ends after its day or week did.
func oldestKeptDay(now time.Time) Day { return DayOf(now) - 8 }

func (b best) boards(now time.Time) []boardKey {
	var keys []boardKey
	for _, period := range Periods() {
		if period == PeriodAll || b.day >= oldestKeptDay(now) {
			keys = append(keys, Board{b.mode, period, b.day}.key())
		}
	}
	return keys
}

// offerBest puts the run on a board unless the player has one as good there.
func (t txn) offerBest(id PlayerID, board boardKey, b best) (placed bool, err error) {
	old, err := one(t, single[int],
		`SELECT score FROM bests WHERE player_id = $1 AND mode = $2 AND span = $3`, id, board.mode, board.span)
	switch {
	case errors.Is(err, ErrNotFound):
	case err != nil || old >= b.score:
		return false, err
	default:
		if err := t.count(board, old, -1); err != nil {
			return false, err
		}
	}
	err = t.exec(`INSERT INTO bests (player_id, mode, span, score, at, run_id) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (player_id, mode, span) DO UPDATE SET score = $4, at = $5, run_id = $6`,
		id, board.mode, board.span, b.score, b.at, b.run)
	if err != nil {
		return false, err
	}
	return true, t.count(board, b.score, +1)
}

func (t txn) count(board boardKey, score, change int) error {
	return t.exec(`INSERT INTO score_counts (span, mode, score, players) VALUES ($1, $2, $3, $4)
		ON CONFLICT (span, mode, score) DO UPDATE SET players = score_counts.players + $4`,
		board.span, board.mode, score, change)
}

// rebuildBests derives a player's place on every board from their runs.
func (t txn) rebuildBests(id PlayerID, now time.Time) error {
	err := t.execEach([]string{
		`UPDATE score_counts SET players = players - 1
			WHERE (span, mode, score) IN (SELECT span, mode, score FROM bests WHERE player_id = $1)`,
		`DELETE FROM bests WHERE player_id = $1`,
	}, id)
	if err != nil {
		return err
	}
	runs, err := all(t, func(b *best) []any { return []any{&b.run, &b.mode, &b.score, &b.day, &b.at} },
		`SELECT r.id, mode, score, day, at`+fromRuns+` WHERE player_id = $1 AND `+runStatus+` = 'ranked'
		ORDER BY score DESC, at, r.id`, id)
	if err != nil {
		return err
	}
	placed := map[boardKey]bool{}
	for _, run := range runs {
		for _, board := range run.boards(now) {
			if placed[board] {
				continue
			}
			placed[board] = true
			if _, err := t.offerBest(id, board, run); err != nil {
				return err
			}
		}
	}
	return nil
}

// relist follows any change to a player's standing or runs.
func (t txn) relist(id PlayerID, now time.Time) error {
	// A forgotten player's keys are kept only for the sake of a ban or restriction.
	err := t.exec(`DELETE FROM player_keys WHERE player_id =
		(SELECT id FROM players WHERE id = $1 AND name IS NULL AND NOT `+isSanctioned+`)`, id)
	if err != nil {
		return err
	}
	if err := t.rebuildBests(id, now); err != nil {
		return err
	}
	for _, mode := range engine.Modes() {
		if err := t.queueTopTen(mode); err != nil {
			return err
		}
	}
	return nil
}

// queueTopTen asks moderators to look at the all-time top ten, once a run.
func (t txn) queueTopTen(mode engine.Mode) error {
	return t.exec(`UPDATE runs SET review = 'queued' WHERE review = 'none'
		AND id IN (SELECT run_id FROM bests WHERE span = 0 AND mode = $1`+boardOrder+` LIMIT 10)`, mode)
}

func (t txn) expireBoards(now time.Time) error {
	oldest := oldestKeptDay(now)
	const expired = ` WHERE span BETWEEN 1 AND $1 OR span BETWEEN $2 AND -1`
	return t.execEach([]string{`DELETE FROM bests` + expired, `DELETE FROM score_counts` + expired},
		int(oldest)-1, -int(oldest.monday())+1)
}
