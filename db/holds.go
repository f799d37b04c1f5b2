package db

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// HoldState is how far a held run is on its way to another window.
type HoldState string

// A hold is wanted when another window asks for its run, and void if no node then answers.
const (
	HoldOpen   HoldState = "open"
	HoldWanted HoldState = "wanted"
	HoldStored HoldState = "stored"
	HoldVoid   HoldState = "void"
)

// Hold tells other windows of an unfinished run, once it has paused or been resumed.
type Hold struct {
	// Token is the one that the run will be saved with, or [AnyRunOf] its player.
	Token string
	// Until is when the run could no longer be resumed.
	At, Until time.Time
}

// AnyRunOf stands for the token of a player's run that no hold tells of yet.
func AnyRunOf(id PlayerID) string { return fmt.Sprint("player:", id) }

const (
	thisRevision = `(SELECT revision FROM arcade)`
	isUnfinished = `state IN ('open', 'wanted')`
	// A run that was resumed so lately stays in its window, so that two which ask together do not pass it on.
	resumeGrace = 5 * time.Second
)

// ErrJustResumed means that another window got there first.
var ErrJustResumed = errors.New("the run has just been resumed")

func (t txn) putHold(id PlayerID, h Hold, state HoldState, grace time.Duration) error {
	return t.exec(`INSERT INTO holds (token, player_id, state, at, firm_until, until, revision)
		VALUES ($1, $2, $3, $4, $5, $6, `+thisRevision+`)
		ON CONFLICT (token) DO UPDATE SET state = $3, revision = excluded.revision`,
		h.Token, id, state, millis(h.At), millis(h.At.Add(grace)), millis(h.Until))
}

func (t txn) endHold(token string, state HoldState) error {
	return t.exec(`UPDATE holds SET state = $2, revision = `+thisRevision+` WHERE token = $1 AND `+isUnfinished,
		token, state)
}

// HoldRun stores a hold, unless its run has been saved meanwhile.
func (d *DB) HoldRun(ctx context.Context, who Identity, h Hold) error {
	return d.writeAs(ctx, who, func(t txn, p Player) error {
		known, err := one(t, single[bool], `SELECT EXISTS (SELECT 1 FROM runs WHERE token = $1)
			OR EXISTS (SELECT 1 FROM holds WHERE token = $1)`, h.Token)
		if known || err != nil {
			return err
		}
		return t.putHold(p.ID, h, HoldOpen, 0)
	})
}

// LatestHold returns a player's, or one without a token.
func (d *DB) LatestHold(ctx context.Context, id PlayerID, now time.Time) (h Hold, err error) {
	err = d.readRow(ctx, []any{&h.Token, instant{&h.At}, instant{&h.Until}}, `SELECT token, at, until FROM holds
		WHERE player_id = $1 AND until > $2 AND token <> $3 AND `+isUnfinished+` ORDER BY at DESC LIMIT 1`,
		id, millis(now), AnyRunOf(id))
	return h, unlessNotFound(err)
}

// RecallRun asks whichever node has a run to cut and save it.
func (d *DB) RecallRun(ctx context.Context, id PlayerID, token string, now time.Time) error {
	return d.write(ctx, func(t txn) error {
		if token == AnyRunOf(id) {
			return t.putHold(id, Hold{token, now, now.Add(time.Hour)}, HoldWanted, 0)
		}
		firm, err := one(t, single[bool], `SELECT firm_until > $2 AND firm_until > at FROM holds
			WHERE token = $1 AND `+isUnfinished, token, millis(now))
		if err != nil {
			return unlessNotFound(err)
		} else if firm {
			return ErrJustResumed
		}
		return t.endHold(token, HoldWanted)
	})
}

// Recalled reports whether a recall is over.
func (d *DB) Recalled(ctx context.Context, token string) (over bool, err error) {
	err = d.readRow(ctx, []any{&over},
		`SELECT NOT EXISTS (SELECT 1 FROM holds WHERE token = $1 AND `+isUnfinished+`)`, token)
	return over, err
}

// VoidHold gives up on a run that no node has handed over. If that was resumed from another, the other is free again.
func (d *DB) VoidHold(ctx context.Context, token string) error {
	return d.write(ctx, func(t txn) error {
		err := t.exec(`UPDATE run_parts SET claim = '' WHERE claim = $1 AND claim <> ''
			AND NOT EXISTS (SELECT 1 FROM runs WHERE token = $1)`, token)
		if err != nil {
			return err
		}
		return t.endHold(token, HoldVoid)
	})
}

// ClaimRun gives a cut run to the one window that will continue it under the hold's token, or is [ErrJustResumed].
func (d *DB) ClaimRun(ctx context.Context, run Run, h Hold) error {
	return d.write(ctx, func(t txn) error {
		err := t.change(ErrJustResumed, `UPDATE run_parts SET claim = $2 WHERE run_id = $1 AND claim = ''`, run.ID, h.Token)
		if err != nil {
			return err
		}
		return t.putHold(run.PlayerID, h, HoldOpen, resumeGrace)
	})
}

// HoldChange is news of a hold, for one of its player's keys.
type HoldChange struct {
	Key    Fingerprint
	Player PlayerID
	Token  string
	State  HoldState
}

// HoldsSince lists the holds that have changed after a revision.
func (d *DB) HoldsSince(ctx context.Context, revision int64) ([]HoldChange, error) {
	return read(ctx, d, func(t txn) ([]HoldChange, error) {
		return all(t, func(c *HoldChange) []any { return []any{&c.Key, &c.Player, &c.Token, &c.State} },
			`SELECT fingerprint, h.player_id, token, state FROM holds h CROSS JOIN player_keys k
			WHERE h.revision > $1 AND k.player_id = h.player_id`, revision)
	})
}
