package db

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"
)

// claimKept is how long a claim outlasts the last visitor who asked for it, which gives them time to get there.
const claimKept = 5 * time.Second

// Venue is something that is on one node at a time, such as the room of a code.
type Venue string

// Sharing is what a node tells the others.
type Sharing struct {
	Node NodeID
	// Probe is the latest that it has heard of.
	Probe int64
	// Report is nil to withdraw the last.
	Report []byte
	// Venues are those that it has open.
	Venues []Venue
	At     time.Time
}

// writeQuietly is for what nodes tell each other, which would otherwise hold up saves and have every board read again.
func (d *DB) writeQuietly(ctx context.Context, work func(txn) error) error {
	return d.commit(ctx, d.dialect.beginQuiet, work)
}

// Share raises a node's beat, and writes whatever has changed of its report and its claims. It does nothing for a node
// that is not registered.
func (d *DB) Share(ctx context.Context, s Sharing) error {
	var digest string
	if s.Report != nil {
		digest = fmt.Sprintf("%x", sha256.Sum256(s.Report))
	}
	return d.writeQuietly(ctx, func(t txn) error {
		stored, err := one(t, single[string],
			`UPDATE nodes SET beat = beat + 1, roll_call = $2 WHERE id = $1 RETURNING digest`, s.Node, s.Probe)
		if err != nil {
			return unlessNotFound(err)
		}
		if stored != digest {
			if err := t.exec(`UPDATE nodes SET report = $2, digest = $3 WHERE id = $1`, s.Node, s.Report, digest); err != nil {
				return err
			}
		}
		return t.updateClaims(s)
	})
}

// updateClaims gives up the venues that a node has closed, and claims those that it has opened without asking.
func (t txn) updateClaims(s Sharing) error {
	held, err := all(t, single[Venue], `SELECT venue FROM claims WHERE node = $1`, s.Node)
	if err != nil {
		return err
	}
	// Every node takes its locks in this order, so that no two wait for each other.
	venues := slices.Concat(held, s.Venues)
	slices.Sort(venues)
	for _, venue := range slices.Compact(venues) {
		switch {
		case !slices.Contains(held, venue):
			err = t.exec(`INSERT INTO claims (venue, node, asked_at) VALUES ($1, $2, 0) ON CONFLICT (venue) DO NOTHING`,
				venue, s.Node)
		case !slices.Contains(s.Venues, venue):
			err = t.exec(`DELETE FROM claims WHERE venue = $1 AND node = $2 AND asked_at <= $3`,
				venue, s.Node, millis(s.At.Add(-claimKept)))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// NodeReport returns what a node last shared, with its digest. Both are empty if it has no report.
func (d *DB) NodeReport(ctx context.Context, id NodeID) (report []byte, digest string, err error) {
	err = d.readRow(ctx, []any{&report, &digest}, `SELECT report, digest FROM nodes WHERE id = $1`, id)
	return report, digest, unlessNotFound(err)
}

// Claim returns the node that a venue is on. That is the one that asks, if the venue is free, or is on a node that is
// out of service.
func (d *DB) Claim(
	ctx context.Context, venue Venue, asker NodeID, outOfService []NodeID, now time.Time,
) (holder NodeID, err error) {
	err = d.writeQuietly(ctx, func(t txn) error {
		holder, err = one(t, single[NodeID], `INSERT INTO claims (venue, node, asked_at) VALUES ($1, $2, $3)
			ON CONFLICT (venue) DO UPDATE SET asked_at = $3 RETURNING node`, venue, asker, millis(now))
		if err != nil || !slices.Contains(outOfService, holder) {
			return err
		}
		holder = asker
		return t.exec(`UPDATE claims SET node = $2 WHERE venue = $1`, venue, asker)
	})
	return holder, err
}
