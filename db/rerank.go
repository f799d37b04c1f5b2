package db

import (
	"context"
	"fmt"
	"slices"

	"arcade.example/snake/engine"
)

// One transaction reranks at most rerankBatchPlayers, and takes no more players once they have rerankBatchRuns to read.
const (
	rerankBatchPlayers = 500
	rerankBatchRuns    = 2000
)

// rerank updates what depends on players' sanctions and runs: their entries on boards, their appeals, and forgotten
// players' keys. Call it after changing either. Players who do not fit in one batch wait in the table relists for
// [DB.FinishReranking].
func (t txn) rerank(players ...PlayerID) error {
	if len(players) == 0 {
		return nil
	}
	// A forgotten player's keys, and which member they were, are kept only for the sake of a ban or restriction.
	const ofForgotten = ` WHERE player_id IN
		(SELECT id FROM players WHERE id IN ` + playerList + ` AND name IS NULL AND NOT ` + isSanctioned + `)`
	err := t.execEach([]string{
		`DELETE FROM player_keys` + ofForgotten,
		`DELETE FROM member_identities` + ofForgotten,
		closeAppeals(playerList),
	}, idsOf(players))
	if err != nil {
		return err
	}
	players = slices.Compact(slices.Sorted(slices.Values(players)))
	done, err := t.rerankBatch(players)
	if err != nil || len(done) == len(players) {
		return err
	}
	return t.exec(`INSERT INTO relists (player_id) SELECT id FROM players WHERE id IN `+playerList+`
		ON CONFLICT DO NOTHING`, idsOf(players[len(done):]))
}

// rerankBatch rebuilds the entries of as many players as fit in a batch, and returns them. Players must be in ID order.
func (t txn) rerankBatch(players []PlayerID) (done []PlayerID, err error) {
	players = players[:min(len(players), rerankBatchPlayers)]
	runCounts, err := all(t, single[int], `SELECT (SELECT COUNT(*) FROM runs WHERE player_id = p.id)
		FROM players p WHERE id IN `+playerList+` ORDER BY id`, idsOf(players))
	if err != nil {
		return nil, err
	}
	runs := 0
	for i, count := range runCounts {
		runs += count
		if runs >= rerankBatchRuns {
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
		players, err := all(t, single[PlayerID], fmt.Sprint(waiting, ` ORDER BY player_id LIMIT `, rerankBatchPlayers))
		if err != nil {
			return err
		}
		done, err := t.rerankBatch(players)
		if err != nil {
			return err
		}
		return t.exec(`DELETE FROM relists WHERE player_id IN `+playerList, idsOf(done))
	}, waiting)
}
