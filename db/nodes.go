package db

import (
	"context"
	"crypto/rand"
	"time"
)

// Home identifies a machine's data folder, which has one server at a time.
type Home string

// NodeID identifies a running server. It is new at each start, since two machines may pass for the same [Home].
type NodeID string

// NewNodeID returns a new ID for a server with that home.
func NewNodeID(home Home) NodeID { return NodeID(home) + "/" + NodeID(rand.Text()) }

// PollState is what a server polls to learn what other processes have done.
type PollState struct {
	// Revision rises with every write.
	Revision int64
	// Probe rises whenever a local command asks who is online.
	Probe int64
	// Retractions changes with each new retraction.
	Retractions int64
	// Registered is false if the node that asks has been taken for dead, or was lost with a restore.
	Registered bool
	// HasCompany is true if any other node is registered.
	HasCompany bool
}

// Node is a registered server.
type Node struct {
	ID NodeID
	// Probe is the last that it has answered.
	Probe int64
	// Beat rises each time that it calls [DB.Share].
	Beat int64
	// Digest changes with its report, and is empty while it has none.
	Digest string
}

// Poll reads the state for the node that asks, in one query.
func (d *DB) Poll(ctx context.Context, asker NodeID) (p PollState, err error) {
	err = d.readRow(ctx, []any{&p.Revision, &p.Probe, &p.Retractions, &p.Registered, &p.HasCompany},
		`SELECT revision, roll_call, retractions_version,
		EXISTS (SELECT 1 FROM nodes WHERE id = $1), EXISTS (SELECT 1 FROM nodes WHERE id <> $1) FROM arcade`, asker)
	return p, err
}

// The columns roll_call hold a probe's number. Every release uses that name, so it must not change.
const raiseProbe = `UPDATE arcade SET roll_call = roll_call + 1`

// StartProbe asks every node for its report, and returns the probe's number.
func (d *DB) StartProbe(ctx context.Context) (probe int64, err error) {
	err = d.write(ctx, func(t txn) error {
		probe, err = one(t, single[int64], raiseProbe+` RETURNING roll_call`)
		return err
	})
	return probe, err
}

// RegisterNode does nothing for a node that is registered already. savedUntil is as in [DB.ReportSaved]. It returns
// [ErrNewerFormat] after a newer version's upgrade.
func (d *DB) RegisterNode(ctx context.Context, id NodeID, savedUntil time.Time) error {
	return d.write(ctx, func(t txn) error {
		if _, err := d.dialect.checkFormat(t); err != nil {
			return err
		}
		return t.exec(`INSERT INTO nodes (id, roll_call, saved_until) VALUES ($1, 0, $2) ON CONFLICT (id) DO NOTHING`,
			id, millis(savedUntil))
	})
}

// ReplaceEarlierNodes removes the earlier servers of a home, so that nothing waits for them. It gives their leases to
// the new node as [LeaseWanted], which makes that node end each lease whose run it does not have.
func (d *DB) ReplaceEarlierNodes(ctx context.Context, home Home, id NodeID) error {
	return d.write(ctx, func(t txn) error {
		return t.execEach([]string{
			`DELETE FROM nodes WHERE id LIKE $1 AND id <> $2`,
			`UPDATE leases SET node = $2, state = 'wanted', revision = ` + thisRevision +
				` WHERE node LIKE $1 AND node <> $2 AND ` + isUnfinished,
		}, home+"/%", id)
	})
}

// ReportSaved records that a node has saved all its runs of the contests that had ended by a time.
// A contest's result waits until every registered node has.
func (d *DB) ReportSaved(ctx context.Context, id NodeID, until time.Time) error {
	return d.write(ctx, func(t txn) error {
		return t.exec(`INSERT INTO nodes (id, roll_call, saved_until) VALUES ($1, 0, $2)
			ON CONFLICT (id) DO UPDATE SET saved_until = $2`, id, millis(until))
	})
}

// SavesOverdue reports whether a contest that ended before a time still waits for a node.
func (d *DB) SavesOverdue(ctx context.Context, before time.Time) (overdue bool, err error) {
	err = d.readRow(ctx, []any{&overdue}, `SELECT EXISTS (SELECT 1 FROM contests
		WHERE ends > (SELECT MIN(saved_until) FROM nodes) AND ends < $1 AND NOT cancelled)`, millis(before))
	return overdue, err
}

// RemoveNode forgets a node that has stopped, with its report and its claims.
func (d *DB) RemoveNode(ctx context.Context, id NodeID) error {
	return d.write(ctx, func(t txn) error { return t.exec(`DELETE FROM nodes WHERE id = $1`, id) })
}

// Nodes lists the registered nodes.
func (d *DB) Nodes(ctx context.Context) ([]Node, error) {
	return read(ctx, d, func(t txn) ([]Node, error) {
		return all(t, func(n *Node) []any { return []any{&n.ID, &n.Probe, &n.Beat, &n.Digest} },
			`SELECT id, roll_call, beat, digest FROM nodes ORDER BY id`)
	})
}
