package db

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// LeaseState is how far a held run is on its way to another window.
type LeaseState string

// A lease is wanted when another window asks for its run, and void if no node then answers.
const (
	LeaseOpen   LeaseState = "open"
	LeaseWanted LeaseState = "wanted"
	LeaseStored LeaseState = "stored"
	LeaseVoid   LeaseState = "void"
)

// Lease tells other windows of an unfinished run, once it has paused or been resumed.
type Lease struct {
	// Token is the one that the run will be saved with, or [AnyRunOf] its player.
	Token string
	// Until is when the run could no longer be resumed.
	At, Until time.Time
}

// AnyRunOf stands for the token of a player's run that no lease tells of yet.
func AnyRunOf(id PlayerID) string { return fmt.Sprint("player:", id) }

const (
	thisRevision = `(SELECT revision FROM arcade)`
	isUnfinished = `state IN ('open', 'wanted')`
	// A run that was resumed so lately stays in its window, so that two which ask together do not pass it on.
	resumeGrace = 5 * time.Second
)

// ErrJustResumed means that another window got there first.
var ErrJustResumed = errors.New("the run has just been resumed")

func (t txn) putLease(id PlayerID, l Lease, state LeaseState, grace time.Duration) error {
	return t.exec(`INSERT INTO leases (token, player_id, state, at, firm_until, until, revision)
		VALUES ($1, $2, $3, $4, $5, $6, `+t.revision()+`)
		ON CONFLICT (token) DO UPDATE SET state = $3, revision = excluded.revision`,
		l.Token, id, state, millis(l.At), millis(l.At.Add(grace)), millis(l.Until))
}

func (t txn) endLease(token string, state LeaseState) error {
	return t.exec(`UPDATE leases SET state = $2, revision = `+t.revision()+` WHERE token = $1 AND `+isUnfinished,
		token, state)
}

// LeaseRun stores a lease, unless its run has been saved meanwhile.
func (d *DB) LeaseRun(ctx context.Context, who Identity, l Lease) error {
	return d.writeOwn(ctx, who, func(t txn, p Player) error {
		known, err := one(t, single[bool], `SELECT EXISTS (SELECT 1 FROM runs WHERE token = $1)
			OR EXISTS (SELECT 1 FROM leases WHERE token = $1)`, l.Token)
		if known || err != nil {
			return err
		}
		return t.putLease(p.ID, l, LeaseOpen, 0)
	})
}

// LatestLease returns a player's, or one without a token.
func (d *DB) LatestLease(ctx context.Context, id PlayerID, now time.Time) (l Lease, err error) {
	err = d.readRow(ctx, []any{&l.Token, instant{&l.At}, instant{&l.Until}}, `SELECT token, at, until FROM leases
		WHERE player_id = $1 AND until > $2 AND token <> $3 AND `+isUnfinished+` ORDER BY at DESC LIMIT 1`,
		id, millis(now), AnyRunOf(id))
	return l, unlessNotFound(err)
}

// RecallRun asks whichever node has a run to cut and save it.
func (d *DB) RecallRun(ctx context.Context, id PlayerID, token string, now time.Time) error {
	return d.write(ctx, func(t txn) error {
		if token == AnyRunOf(id) {
			return t.putLease(id, Lease{token, now, now.Add(time.Hour)}, LeaseWanted, 0)
		}
		firm, err := one(t, single[bool], `SELECT firm_until > $2 AND firm_until > at FROM leases
			WHERE token = $1 AND `+isUnfinished, token, millis(now))
		if err != nil {
			return unlessNotFound(err)
		} else if firm {
			return ErrJustResumed
		}
		return t.endLease(token, LeaseWanted)
	})
}

// Recalled reports whether a recall is over.
func (d *DB) Recalled(ctx context.Context, token string) (over bool, err error) {
	err = d.readRow(ctx, []any{&over},
		`SELECT NOT EXISTS (SELECT 1 FROM leases WHERE token = $1 AND `+isUnfinished+`)`, token)
	return over, err
}

// VoidLease gives up on a run that no node has handed over. If that was resumed from another, the other is free again.
func (d *DB) VoidLease(ctx context.Context, token string) error {
	return d.write(ctx, func(t txn) error {
		err := t.exec(`UPDATE run_parts SET claim = '' WHERE claim = $1 AND claim <> ''
			AND NOT EXISTS (SELECT 1 FROM runs WHERE token = $1)`, token)
		if err != nil {
			return err
		}
		return t.endLease(token, LeaseVoid)
	})
}

// ClaimRun gives a cut run to the one window that will continue it under the lease's token, or is [ErrJustResumed].
func (d *DB) ClaimRun(ctx context.Context, run Run, l Lease) error {
	return d.write(ctx, func(t txn) error {
		err := t.change(ErrJustResumed, `UPDATE run_parts SET claim = $2 WHERE run_id = $1 AND claim = ''`, run.ID, l.Token)
		if err != nil {
			return err
		}
		return t.putLease(run.PlayerID, l, LeaseOpen, resumeGrace)
	})
}

// LeaseChange is news of a lease, for one of its player's keys.
type LeaseChange struct {
	Key    Fingerprint
	Player PlayerID
	Token  string
	State  LeaseState
}

// LeasesSince lists the leases that have changed after a revision.
func (d *DB) LeasesSince(ctx context.Context, revision int64) ([]LeaseChange, error) {
	return read(ctx, d, func(t txn) ([]LeaseChange, error) {
		return all(t, func(c *LeaseChange) []any { return []any{&c.Key, &c.Player, &c.Token, &c.State} },
			`SELECT fingerprint, h.player_id, token, state FROM leases h CROSS JOIN player_keys k
			WHERE h.revision > $1 AND k.player_id = h.player_id`, revision)
	})
}
