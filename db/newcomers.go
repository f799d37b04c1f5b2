package db

import (
	"context"
	"time"
)

const (
	// A player is new for newFor. A flood is floodSize or more new players from one network in top tens or public matches.
	// They count toward it for floodLifetime.
	newFor        = 24 * time.Hour
	floodSize     = "5"
	floodLifetime = 7 * 24 * time.Hour
	topTen        = 10
)

// A newcomer counts toward a flood by a run r that is on the boards, or by a match m that is not void. They stop
// counting once a moderator has approved that run or dismissed that match. A closed arcade's members never count, as
// they often share a network.
var (
	fromNewcomers = ` FROM newcomers n JOIN players p ON p.id = n.player_id
		LEFT JOIN runs r ON r.id = n.run_id AND ` + isShown + `
		LEFT JOIN matches m ON m.id = n.match_id AND m.void_for = '' WHERE TRUE`
	isUnjudged = ` AND NOT was_held AND NOT ` + isOffBoards + ` AND (r.id IS NOT NULL OR m.id IS NOT NULL)
		AND NOT dismissed AND COALESCE(r.review, '') <> 'approved'
		AND NOT EXISTS (SELECT 1 FROM member_identities WHERE player_id = p.id)`
	isInFlood = isUnjudged + ` AND network IN
		(SELECT network` + fromNewcomers + isUnjudged + ` GROUP BY network HAVING COUNT(*) >= ` + floodSize + `)`

	// isListedSingly is true of a run r that has its own place in the moderators' queue: its player is in no flood, or it
	// is reported, or it is flagged and is not the run that the flood counts.
	isListedSingly = `(r.player_id NOT IN (SELECT n.player_id` + fromNewcomers + isInFlood + `)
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
	// Run and Match are the games that the player was noticed by. Either may be 0.
	Run     RunID
	Match   MatchID
	Flagged bool
}

func (t txn) recordNewcomersRun(player Player, id RunID, run NewRun) error {
	if !player.Held {
		if run.At.Sub(player.CreatedAt) > newFor {
			return nil
		}
		// Only the day's board is checked, since a run in the top ten of its week or of all time is in its day's too.
		today, err := t.standing(Board{run.Mode, PeriodDay.Around(run.Day)}.row(), player.ID)
		if err != nil || today.Own.Rank > topTen {
			return err
		}
	}
	return t.exec(`INSERT INTO newcomers (player_id, run_id, network, was_held, at) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (player_id) DO UPDATE SET run_id = $2 WHERE newcomers.run_id = 0`,
		player.ID, id, run.Network, player.Held, millis(run.At))
}

func (t txn) recordNewcomersMatch(player Player, id MatchID, network string, at time.Time) error {
	if !player.Held && at.Sub(player.CreatedAt) > newFor {
		return nil
	}
	return t.exec(`INSERT INTO newcomers (player_id, run_id, match_id, network, was_held, at)
		VALUES ($1, 0, $2, $3, $4, $5) ON CONFLICT (player_id) DO UPDATE SET match_id = $2 WHERE newcomers.match_id = 0`,
		player.ID, id, network, player.Held, millis(at))
}

// Newcomers lists the players who are in a flood or are held, newest first.
func (d *DB) Newcomers(ctx context.Context) ([]Newcomer, error) {
	selectThem := `SELECT p.id AS player, name, created_at, network, held, COALESCE(r.id, 0), COALESCE(m.id, 0),
		COALESCE(flags <> '[]', FALSE)` + fromNewcomers
	return search(ctx, d, func(t txn) ([]Newcomer, error) {
		return all(t, func(n *Newcomer) []any {
			return []any{&n.ID, &n.Name, instant{&n.CreatedAt}, &n.Network, &n.Held, &n.Run, &n.Match, &n.Flagged}
		}, selectThem+isInFlood+` UNION ALL `+selectThem+` AND held AND NOT `+isSanctioned+` ORDER BY player DESC`)
	})
}
