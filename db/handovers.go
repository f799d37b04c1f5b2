package db

import (
	"context"
	"errors"
	"time"
)

// Handover is where a player's latest unfinished run is, as far as other nodes need to know.
type Handover string

// A run is held once it has paused in a window, and wanted when another asks for it.
const (
	HandoverHeld   Handover = "held"
	HandoverWanted Handover = "wanted"
	HandoverStored Handover = "stored"
)

const (
	thisRevision     = `(SELECT revision FROM arcade)`
	handoverLifetime = 24 * time.Hour
	// A run that was resumed so lately stays in its window, so that two which ask together do not pass it on.
	resumeGrace = 5 * time.Second
)

// ErrJustResumed means that another window got there first.
var ErrJustResumed = errors.New("the run has just been resumed")

func (t txn) setHandover(id PlayerID, state Handover, now time.Time) error {
	return t.exec(`INSERT INTO handovers (player_id, state, at, revision) VALUES ($1, $2, $3, `+thisRevision+`)
		ON CONFLICT (player_id) DO UPDATE SET state = $2, at = $3, revision = excluded.revision`, id, state, millis(now))
}

// Handover returns a player's, which is stored if there is none.
func (d *DB) Handover(ctx context.Context, id PlayerID) (Handover, error) {
	state := HandoverStored
	err := d.readRow(ctx, []any{&state}, `SELECT state FROM handovers WHERE player_id = $1`, id)
	return state, unlessNotFound(err)
}

// HoldRun notes that the key's player has an unfinished run in a window. A request for it still stands.
func (d *DB) HoldRun(ctx context.Context, who Identity) error {
	return d.writeAs(ctx, who, func(t txn, p Player) error {
		state, err := one(t, single[Handover], `SELECT state FROM handovers WHERE player_id = $1`, p.ID)
		if unlessNotFound(err) != nil || state == HandoverWanted {
			return err
		}
		return t.setHandover(p.ID, HandoverHeld, who.Now)
	})
}

// RecallRun asks every node to cut and save the run that the key's player has open, and returns that player.
func (d *DB) RecallRun(ctx context.Context, who Identity) (id PlayerID, err error) {
	err = d.writeAs(ctx, who, func(t txn, p Player) error {
		id = p.ID
		fresh, err := one(t, single[bool], `SELECT EXISTS (SELECT 1 FROM runs r JOIN run_parts part ON part.run_id = r.id
			WHERE r.player_id = $1 AND r.day >= $2 AND part.resumed_at > $3 AND `+isLastPart+`)`,
			id, DayOf(who.Now)-2, millis(who.Now.Add(-resumeGrace)))
		if err != nil {
			return err
		} else if fresh {
			return ErrJustResumed
		}
		return t.setHandover(id, HandoverWanted, who.Now)
	})
	return id, err
}

// DropRecall gives up on a run that no node has handed over.
func (d *DB) DropRecall(ctx context.Context, id PlayerID) error {
	return d.write(ctx, func(t txn) error {
		return t.exec(`UPDATE handovers SET state = 'stored', revision = `+thisRevision+`
			WHERE player_id = $1 AND state = 'wanted'`, id)
	})
}

// ClaimRun gives a cut run to one window. It fails with [ErrJustResumed] if the run is no longer as it was read.
func (d *DB) ClaimRun(ctx context.Context, run Run, now time.Time) error {
	return d.write(ctx, func(t txn) error {
		err := t.change(ErrJustResumed, `UPDATE run_parts SET resumed_at = $2 WHERE run_id = $1 AND resumed_at / 1000 = $3
			AND resumed_at <= $4 AND NOT EXISTS (SELECT 1 FROM run_parts WHERE continues = $1)`,
			run.ID, millis(now), millis(run.ResumedAt)/1000, millis(now.Add(-resumeGrace)))
		if err != nil {
			return err
		}
		return t.setHandover(run.PlayerID, HandoverHeld, now)
	})
}

// HandoversSince returns the state of each key whose player's has changed after a revision.
func (d *DB) HandoversSince(ctx context.Context, revision int64) (map[Fingerprint]Handover, error) {
	type change struct {
		key   Fingerprint
		state Handover
	}
	changes, err := read(ctx, d, func(t txn) ([]change, error) {
		return all(t, func(c *change) []any { return []any{&c.key, &c.state} },
			`SELECT fingerprint, state FROM handovers h CROSS JOIN player_keys k
			WHERE h.revision > $1 AND k.player_id = h.player_id`, revision)
	})
	states := map[Fingerprint]Handover{}
	for _, c := range changes {
		states[c.key] = c.state
	}
	return states, err
}
