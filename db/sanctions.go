package db

import (
	"context"
	"time"
)

// A sanction is in force from when it is stored until it has [Ended]. Boards and keys go by what is stored,
// as they cannot follow the clock, and [DB.LiftEndedBans] brings that into line.
const (
	isBanned     = `ban_reason <> ''`
	isRestricted = `restriction <> ''`
	isSanctioned = `(` + isBanned + ` OR ` + isRestricted + `)`
	isUnlisted   = `(` + isSanctioned + ` OR held)`
)

func (p Player) sanctioned() bool { return p.BanReason != "" || p.Restriction != "" }

// listed is the opposite of isUnlisted.
func (p Player) listed() bool { return !p.sanctioned() && !p.Held }

// Ended reports whether a ban, restriction or block with that end is over. A zero end is never.
func Ended(until, now time.Time) bool { return !until.IsZero() && !now.Before(until) }

// endedBy is [Ended] for a column, with now as $1.
func endedBy(column string) string { return ` WHERE ` + column + ` > 0 AND ` + column + ` <= $1` }

// Banned reports whether a ban is in force.
func (p Player) Banned(now time.Time) bool { return p.BanReason != "" && !Ended(p.BannedUntil, now) }

// Restricted reports whether a restriction is in force.
func (p Player) Restricted(now time.Time) bool {
	return p.Restriction != "" && !Ended(p.RestrictedUntil, now)
}

// LiftEndedBans lifts the bans, restrictions and blocks that have run out, and
// puts their players back on the boards.
func (d *DB) LiftEndedBans(ctx context.Context, now time.Time) error {
	bans, restrictions, blocks := endedBy("banned_until"), endedBy("restricted_until"), endedBy("until")
	players := `SELECT id FROM players` + bans + ` UNION SELECT id FROM players` + restrictions
	due, err := read(ctx, d, func(t txn) (bool, error) {
		return one(t, single[bool],
			`SELECT EXISTS (`+players+`) OR EXISTS (SELECT 1 FROM blocks`+blocks+`)`, millis(now))
	})
	if err != nil || !due {
		return err
	}
	return d.write(ctx, func(t txn) error {
		ids, err := all(t, single[PlayerID], players, millis(now))
		if err != nil {
			return err
		}
		err = t.execEach([]string{
			`UPDATE players SET ban_reason = '', banned_until = 0` + bans,
			`UPDATE players SET restriction = '', restricted_until = 0` + restrictions,
			`DELETE FROM blocks` + blocks,
		}, millis(now))
		for i := 0; err == nil && i < len(ids); i++ {
			err = t.relist(ids[i])
		}
		return err
	})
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
