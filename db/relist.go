package db

import (
	"context"
	"fmt"
	"slices"

	"arcade.example/snake/engine"
)

// One transaction relists at most so many players, and takes no more once it has so many runs to read.
const (
	relistBatchPlayers = 500
	relistBatchRuns    = 2000
)

// relist follows any change to players' standing or runs. Whoever does not fit in one batch is left
// for [DB.FinishReranking].
func (t txn) relist(players ...PlayerID) error {
	if len(players) == 0 {
		return nil
	}
	// A forgotten player's keys are kept only for the sake of a ban or restriction.
	const dropKeys = `DELETE FROM player_keys WHERE player_id IN
		(SELECT id FROM players WHERE id IN ` + playerList + ` AND name IS NULL AND NOT ` + isSanctioned + `)`
	if err := t.execEach([]string{dropKeys, closeAppeals(playerList)}, idsOf(players)); err != nil {
		return err
	}
	players = slices.Compact(slices.Sorted(slices.Values(players)))
	done, err := t.relistBatch(players)
	if err != nil || len(done) == len(players) {
		return err
	}
	return t.exec(`INSERT INTO relists (player_id) SELECT id FROM players WHERE id IN `+playerList+`
		ON CONFLICT DO NOTHING`, idsOf(players[len(done):]))
}

// relistBatch takes players in the order of their IDs, and returns the first few, whose places it has put right.
func (t txn) relistBatch(players []PlayerID) (done []PlayerID, err error) {
	players = players[:min(len(players), relistBatchPlayers)]
	runCounts, err := all(t, single[int], `SELECT (SELECT COUNT(*) FROM runs WHERE player_id = p.id)
		FROM players p WHERE id IN `+playerList+` ORDER BY id`, idsOf(players))
	if err != nil {
		return nil, err
	}
	runs := 0
	for i, count := range runCounts {
		runs += count
		if runs >= relistBatchRuns {
			players = players[:i+1]
			break
		}
	}
	if err := t.rebuildBests(players); err != nil {
		return nil, err
	}
	for _, mode := range engine.Modes() {
		if err := t.queueTopTen(mode); err != nil {
			return nil, err
		}
	}
	return players, nil
}

// FinishReranking brings the boards up to date with what was done to many players at once.
func (d *DB) FinishReranking(ctx context.Context) error {
	const waiting = `SELECT player_id FROM relists`
	return d.inBatches(ctx, func(t txn) error {
		players, err := all(t, single[PlayerID], fmt.Sprint(waiting, ` ORDER BY player_id LIMIT `, relistBatchPlayers))
		if err != nil {
			return err
		}
		done, err := t.relistBatch(players)
		if err != nil {
			return err
		}
		return t.exec(`DELETE FROM relists WHERE player_id IN `+playerList, idsOf(done))
	}, waiting)
}
