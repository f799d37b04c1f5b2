package db

import (
	"context"
	"time"
)

const (
	// A player is new for newFor. floodSize of them from one network, in top tens, are a flood for floodLifetime.
	newFor        = 24 * time.Hour
	floodSize     = "5"
	floodLifetime = 7 * 24 * time.Hour
	topTen        = 10
)

// A newcomer counts toward a flood until their run is approved or off the boards.
const (
	fromNewcomers = ` FROM newcomers n CROSS JOIN runs r CROSS JOIN players p WHERE r.id = n.run_id AND p.id = n.player_id`
	isUnjudged    = ` AND NOT was_held AND r.review <> 'approved' AND ` + isRanked
	isInFlood     = isUnjudged + ` AND network IN
		(SELECT network` + fromNewcomers + isUnjudged + ` GROUP BY network HAVING COUNT(*) >= ` + floodSize + `)`

	// A report or a flag is about one run, so that keeps its own place, unless it is the one that the flood counts.
	standsAlone = `(r.player_id NOT IN (SELECT n.player_id` + fromNewcomers + isInFlood + `)
		OR EXISTS (SELECT 1 FROM reports WHERE run_id = r.id)
		OR r.flags <> '[]' AND NOT EXISTS (SELECT 1 FROM newcomers WHERE player_id = r.player_id AND run_id = r.id))`
)

// Newcomer is a new player whom moderators should look at, with the others from their network.
type Newcomer struct {
	ID        PlayerID
	Name      string
	CreatedAt time.Time
	Network   string
	// Held is true if they wait to be admitted, and false if they are part of a flood.
	Held bool
	// Run is the one that they were noticed by.
	Run     RunID
	Flagged bool
}

func (t txn) noteNewcomer(player Player, id RunID, run NewRun) error {
	if !player.Held {
		if run.At.Sub(player.CreatedAt) > newFor {
			return nil
		}
		// Whatever is in the top ten of its week or of all time is in its day's.
		today, err := t.standing(Board{run.Mode, PeriodDay, run.Day}.row(), player.ID)
		if err != nil || today.Own.Rank > topTen {
			return err
		}
	}
	return t.exec(`INSERT INTO newcomers (player_id, run_id, network, was_held, at) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT DO NOTHING`, player.ID, id, run.Network, player.Held, millis(run.At))
}

// Newcomers lists those in floods and those who are held, newest first.
func (d *DB) Newcomers(ctx context.Context) ([]Newcomer, error) {
	const selectThem = `SELECT p.id AS player, name, created_at, network, held, r.id, flags <> '[]'` + fromNewcomers
	return search(ctx, d, func(t txn) ([]Newcomer, error) {
		return all(t, func(n *Newcomer) []any {
			return []any{&n.ID, &n.Name, instant{&n.CreatedAt}, &n.Network, &n.Held, &n.Run, &n.Flagged}
		}, selectThem+isInFlood+` UNION ALL `+selectThem+` AND held AND NOT `+isSanctioned+` ORDER BY player DESC`)
	})
}

func (t txn) expireNewcomers(now time.Time) error {
	return t.exec(`DELETE FROM newcomers WHERE at <= $1 OR at <= $2 AND NOT was_held`,
		millis(now.Add(-addressLifetime)), millis(now.Add(-floodLifetime)))
}
