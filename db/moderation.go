package db

import (
	"context"
	"fmt"
	"time"
)

// Action is a thing that a moderator does.
type Action string

// The first four act on a run, the last three on no player, and the rest on a player.
const (
	ActionHide       Action = "hide"
	ActionRestore    Action = "restore"
	ActionApprove    Action = "approve"
	ActionReopen     Action = "reopen"
	ActionBan        Action = "ban"
	ActionUnban      Action = "unban"
	ActionRestrict   Action = "restrict"
	ActionUnrestrict Action = "unrestrict"
	ActionRename     Action = "rename"
	ActionGrant      Action = "grant"
	ActionRevoke     Action = "revoke"
	ActionKick       Action = "kick"
	ActionBlock      Action = "block"
	ActionUnblock    Action = "unblock"
	ActionAnnounce   Action = "announce"
)

// Act is one action, as it is carried out and logged.
type Act struct {
	At time.Time
	// Actor is 0 for the operator.
	Actor  PlayerID
	Action Action
	// Player is who is acted on, or whose run is.
	Player PlayerID
	Run    RunID
	// Subject is an address range, or the name of a kicked guest.
	Subject string
	// Reason must not be empty for a hide, a ban or a restriction. For an
	// announcement it is the text.
	Reason string
	// Until ends a ban, a restriction or a block. Zero means never.
	Until   time.Time
	NewName string
}

// NoChangeError means that things already are as an act would make them.
type NoChangeError struct{ Act Act }

func (e *NoChangeError) Error() string { return fmt.Sprintf("%s changes nothing", e.Act.Action) }

// Moderate carries out acts and logs them: all of them, or none.
func (d *DB) Moderate(ctx context.Context, acts ...Act) error {
	return d.write(ctx, func(t txn) error {
		touched := map[PlayerID]time.Time{}
		for _, act := range acts {
			entry, err := t.appendLog(act)
			if err != nil {
				return err
			}
			if err := t.apply(act, entry); err != nil {
				return err
			}
			if act.Player != 0 {
				touched[act.Player] = act.At
			}
		}
		for id, at := range touched {
			if err := t.relist(id, at); err != nil {
				return err
			}
		}
		return nil
	})
}

func (t txn) apply(a Act, entry LogID) error {
	change := func(query string, args ...any) error { return t.change(&NoChangeError{a}, query, args...) }
	switch a.Action {
	case ActionHide:
		return change(`UPDATE runs SET hidden_for = $2 WHERE id = $1 AND hidden_for = ''`, a.Run, a.Reason)
	case ActionRestore:
		return change(`UPDATE runs SET hidden_for = '' WHERE id = $1 AND hidden_for <> ''`, a.Run)
	case ActionApprove:
		return change(`UPDATE runs SET review = 'approved' WHERE id = $1 AND review <> 'approved'`, a.Run)
	case ActionReopen:
		return change(`UPDATE runs SET review = 'queued' WHERE id = $1 AND review <> 'queued'`, a.Run)
	case ActionBan:
		return change(`UPDATE players SET ban_reason = $2, banned_until = $3 WHERE id = $1`, a.Player, a.Reason, millis(a.Until))
	case ActionUnban:
		return change(`UPDATE players SET ban_reason = '', banned_until = 0 WHERE id = $1 AND ban_reason <> ''`, a.Player)
	case ActionRestrict:
		return change(`UPDATE players SET restriction = $2, restricted_until = $3
			WHERE id = $1 AND (restriction = '' OR restricted_until <> $3)`, a.Player, a.Reason, millis(a.Until))
	case ActionUnrestrict:
		return change(`UPDATE players SET restriction = '', restricted_until = 0
			WHERE id = $1 AND restriction <> ''`, a.Player)
	case ActionRename:
		err := change(`INSERT INTO renames (log_id, player_id, old_name, new_name)
			SELECT $1, id, name, CAST($3 AS TEXT) FROM players WHERE id = $2 AND name <> $3`, entry, a.Player, a.NewName)
		if err != nil {
			return err
		}
		return t.rename(a.Player, a.NewName)
	case ActionGrant, ActionRevoke:
		return change(`UPDATE players SET moderator = $2 WHERE id = $1 AND moderator <> $2`, a.Player, a.Action == ActionGrant)
	case ActionBlock:
		return change(`INSERT INTO blocks (cidr, reason, at, until) VALUES ($1, $2, $3, $4)
			ON CONFLICT (cidr) DO UPDATE SET reason = $2, at = $3, until = $4 WHERE blocks.until <> $4`,
			a.Subject, a.Reason, millis(a.At), millis(a.Until))
	case ActionUnblock:
		return change(`DELETE FROM blocks WHERE cidr = $1`, a.Subject)
	case ActionKick, ActionAnnounce:
		return nil // servers act on the log entry itself
	}
	return fmt.Errorf("unknown action %q", a.Action)
}

// LiftEndedBans lifts the bans, restrictions and blocks that have run out, and
// puts their players back on the boards.
func (d *DB) LiftEndedBans(ctx context.Context, now time.Time) error {
	const (
		bans         = ` WHERE banned_until > 0 AND banned_until <= $1`
		restrictions = ` WHERE restricted_until > 0 AND restricted_until <= $1`
		blocks       = ` WHERE until > 0 AND until <= $1`
		players      = `SELECT id FROM players` + bans + ` UNION SELECT id FROM players` + restrictions
	)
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
			err = t.relist(ids[i], now)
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
