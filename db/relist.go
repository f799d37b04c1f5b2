package db

import (
	"arcade.example/snake/engine"
)

// Lists of players, for IN, by $1: one player, or all who are in the log from an entry on.
const (
	onePlayerList    = `(SELECT CAST($1 AS BIGINT))`
	loggedPlayerList = `(SELECT player_id FROM log WHERE id >= $1)`
)

// relist follows any change to a player's standing or runs.
func (t txn) relist(id PlayerID) error {
	return t.relistAll(onePlayerList, int64(id))
}

// relistAll takes those who are off the boards off together, as a sweep may have thousands.
func (t txn) relistAll(players string, arg int64) error {
	among := `(SELECT id FROM players WHERE id IN ` + players + ` AND `
	gone := ` FROM bests WHERE player_id IN ` + among + isUnlisted + `)`
	err := t.exec(`UPDATE boards SET version = $2 WHERE id IN (SELECT board_id`+gone+`)`, arg, newVersion())
	if err != nil {
		return err
	}
	err = t.execEach([]string{
		`UPDATE score_counts SET players = players - gone.n
			FROM (SELECT board_id, score, COUNT(*) AS n` + gone + ` GROUP BY board_id, score) gone
			WHERE gone.board_id = score_counts.board_id AND gone.score = score_counts.score`,
		`DELETE` + gone,
		// A forgotten player's keys are kept only for the sake of a ban or restriction.
		`DELETE FROM player_keys WHERE player_id IN ` + among + `name IS NULL AND NOT ` + isSanctioned + `)`,
		closeAppeals(players),
	}, arg)
	if err != nil {
		return err
	}
	listed, err := all(t, single[PlayerID], `SELECT id FROM `+among+`NOT `+isUnlisted+`) listed`, arg)
	for i := 0; err == nil && i < len(listed); i++ {
		err = t.rebuildBests(listed[i])
	}
	for _, mode := range engine.Modes() {
		if err == nil {
			err = t.queueTopTen(mode)
		}
	}
	return err
}
