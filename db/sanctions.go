package db

import (
	"context"
	"fmt"
	"time"
)

// These conditions go by what is stored, as boards and keys cannot follow the clock. They stay true of a sanction that
// has [RanOut] until [DB.LiftEndedSanctions] removes it.
const (
	isBanned     = `ban_reason <> ''`
	isRestricted = `restriction <> ''`
	isSanctioned = `(` + isBanned + ` OR ` + isRestricted + `)`
)

// RanOut reports whether a ban, restriction or block with that end is over. A zero end is never.
func RanOut(until, now time.Time) bool { return !until.IsZero() && !now.Before(until) }

// ranOutBy is [RanOut] for a column and a parameter.
func ranOutBy(column, now string) string { return column + ` > 0 AND ` + column + ` <= ` + now }

// Banned reports whether a ban is in force.
func (p Player) Banned(now time.Time) bool { return p.BanReason != "" && !RanOut(p.BannedUntil, now) }

// Restricted reports whether a restriction is in force.
func (p Player) Restricted(now time.Time) bool {
	return p.Restriction != "" && !RanOut(p.RestrictedUntil, now)
}

// liftBatch is how many players' sanctions one transaction lifts. It holds a whole sweep, so ratings change only once.
const liftBatch = 2000

// LiftEndedSanctions lifts the bans, restrictions and blocks that have run out, and reranks their players.
func (d *DB) LiftEndedSanctions(ctx context.Context, now time.Time) error {
	anyDue := playersDue + ` UNION ALL SELECT 0 FROM blocks WHERE ` + ranOutBy("until", "$1")
	return d.inBatches(ctx, func(t txn) error { return t.liftSomeSanctions(now) }, anyDue, millis(now))
}

// playersDue selects the players with a sanction that has run out by $1.
var playersDue = `SELECT id FROM players WHERE ` + ranOutBy("banned_until", "$1") +
	` UNION ALL SELECT id FROM players WHERE ` + ranOutBy("restricted_until", "$1")

func (t txn) liftSomeSanctions(now time.Time) error {
	if err := t.exec(`DELETE FROM blocks WHERE `+ranOutBy("until", "$1"), millis(now)); err != nil {
		return err
	}
	players, err := all(t, single[PlayerID], fmt.Sprint(playersDue, ` LIMIT `, liftBatch), millis(now))
	if err != nil {
		return err
	}
	err = t.execEach([]string{
		`UPDATE players SET ban_reason = '', banned_until = 0
			WHERE id IN ` + playerList + ` AND ` + ranOutBy("banned_until", "$2"),
		`UPDATE players SET restriction = '', restricted_until = 0
			WHERE id IN ` + playerList + ` AND ` + ranOutBy("restricted_until", "$2"),
	}, idsOf(players), millis(now))
	if err != nil {
		return err
	}
	if err := t.recountMatchesOf(players...); err != nil {
		return err
	}
	return t.rerank(players...)
}

// Block is an address range that is kept out. A zero Until means for good.
type Block struct {
	Range  string    `json:"range"`
	Reason string    `json:"reason"`
	At     time.Time `json:"at"`
	Until  time.Time `json:"until,omitzero"`
}

// Blocks lists the blocked ranges, newest first.
func (d *DB) Blocks(ctx context.Context) ([]Block, error) {
	return read(ctx, d, func(t txn) ([]Block, error) {
		return all(t, func(b *Block) []any { return []any{&b.Range, &b.Reason, instant{&b.At}, instant{&b.Until}} },
			`SELECT cidr, reason, at, until FROM blocks ORDER BY at DESC, cidr`)
	})
}
