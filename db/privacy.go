package db

import (
	"context"
	"time"
)

const addressLifetime = 30 * 24 * time.Hour

// clearNodeReports removes names, keys and addresses that a dead node has left. One that runs writes its report again.
const clearNodeReports = `UPDATE nodes SET report = NULL, digest = ''`

// Sighting is an address that a player saved a run or a match from.
type Sighting struct {
	Address string    `json:"address"`
	At      time.Time `json:"at"`
}

// Addresses lists where a player played from in the last 30 days, latest first.
func (d *DB) Addresses(ctx context.Context, id PlayerID, now time.Time) ([]Sighting, error) {
	return read(ctx, d, func(t txn) ([]Sighting, error) {
		return all(t, func(s *Sighting) []any { return []any{&s.Address, instant{&s.At}} },
			`SELECT address, seen_at FROM addresses WHERE player_id = $1 AND seen_at > $2 ORDER BY seen_at DESC`,
			id, millis(now.Add(-addressLifetime)))
	})
}

// Forget erases a player. Log entries stay, without the name. So does a ban or
// restriction, with the fingerprints that it applies to.
func (d *DB) Forget(ctx context.Context, id PlayerID, now time.Time) error {
	return d.purge(ctx, func(t txn) error { return t.forget(id, now) })
}

func (t txn) forget(id PlayerID, now time.Time) error {
	if err := t.recordErasure(id, now); err != nil {
		return err
	}
	return t.erase(id)
}

func (t txn) erase(id PlayerID) error {
	if err := t.recountMatchesOf(id); err != nil {
		return err
	}
	err := t.execEach([]string{
		`DELETE FROM runs WHERE player_id = $1`,
		`DELETE FROM reports WHERE reporter_id = $1`,
		`DELETE FROM addresses WHERE player_id = $1`,
		`DELETE FROM link_codes WHERE player_id = $1`,
		`DELETE FROM leases WHERE player_id = $1`,
		`DELETE FROM newcomers WHERE player_id = $1`,
		`DELETE FROM appeals WHERE player_id = $1`,
		`DELETE FROM renames WHERE player_id = $1`,
		`DELETE FROM match_reports WHERE reporter_id = $1`,
		`UPDATE bots SET name = NULL WHERE player_id = $1`,
		dropGroupsLeftEmpty,
		`DELETE FROM memberships WHERE player_id = $1`,
		// A match belongs to its other players too, so it stays until the last of them is erased.
		`DELETE FROM matches WHERE id IN (SELECT match_id FROM seats WHERE player_id = $1)
			AND NOT EXISTS (SELECT 1 FROM seats JOIN players p ON p.id = player_id
				WHERE match_id = matches.id AND p.id <> $1 AND name IS NOT NULL)`,
		// Seats keep the nameless player, so that the matches still count for opponents. The seats of a player who is off the
		// boards lose their player instead. Otherwise they would start to count when the hold or the sanction ends.
		`UPDATE seats SET player_id = 0 WHERE player_id = (SELECT id FROM players WHERE id = $1 AND ` + isOffBoards + `)`,
		`UPDATE players SET name = NULL, created_at = 0, moderator = FALSE, settings = '',
			earlier_matches = 0, earlier_wins = 0,
			longest = 0, held = FALSE, name_locked = FALSE, name_reason = '' WHERE id = $1`,
	}, id)
	if err != nil {
		return err
	}
	if err := t.exec(clearNodeReports); err != nil {
		return err
	}
	return t.rerank(id)
}
