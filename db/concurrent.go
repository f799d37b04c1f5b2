package db

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

// On PostgreSQL, players' own writes run concurrently. A concurrent write locks only its players' rows. It defers its
// changes to shared rows (the revision, and boards' versions and score counts) until just before its commit. Every
// other write waits for the concurrent ones, and runs alone. A concurrent write starts again alone if it would take a
// first place, needs a new board, or collides with another write on a row.

// errMustRunAlone makes a concurrent write start again alone.
var errMustRunAlone = errors.New("the write must run alone")

// deferredChanges are what a concurrent write has yet to do to the shared rows.
type deferredChanges struct {
	// counts has each board that was changed, with how many players each score has gained.
	counts map[boardID]map[int]int
}

// writeConcurrently is [DB.write] for work that changes only the players that it looks up, and their entries on boards.
// The work may run twice.
func (d *DB) writeConcurrently(ctx context.Context, work func(txn) error) error {
	if d.dialect.beginConcurrent == "" {
		return d.write(ctx, work)
	}
	err := d.writeWith(ctx, d.dialect.beginConcurrent, func(t txn) error {
		t.deferred = &deferredChanges{counts: map[boardID]map[int]int{}}
		if err := work(t); err != nil {
			return err
		}
		return t.exec(t.deferred.statements())
	})
	if errors.Is(err, errMustRunAlone) || isCollision(err) {
		return d.write(ctx, work)
	}
	return err
}

// lockPlayer is the clause that locks a selected player's row in a concurrent write. It does not wait for the lock, as
// that could deadlock.
func (t txn) lockPlayer() string {
	if t.deferred == nil {
		return ""
	}
	return ` FOR NO KEY UPDATE NOWAIT`
}

// unknownRevision marks a concurrent write's rows until the write has a revision. No other transaction sees it.
const unknownRevision = `-1`

// revision is an expression for the revision that this write will be known by.
func (t txn) revision() string {
	if t.deferred == nil {
		return thisRevision
	}
	return unknownRevision
}

// deferBoardChange is [txn.changeBoard] for a concurrent write.
func (t txn) deferBoardChange(row boardRow) (boardID, error) {
	board, err := one(t, single[boardID], `SELECT id FROM boards WHERE `+isBoard, row.args()...)
	if errors.Is(err, ErrNotFound) {
		return 0, errMustRunAlone
	}
	if t.deferred.counts[board] == nil {
		t.deferred.counts[board] = map[int]int{}
	}
	return board, err
}

// amend adds this write's deferred counts to standings that were read from a board.
func (c *deferredChanges) amend(board boardID, s *Standings) {
	for score, gain := range c.counts[board] {
		s.Players += gain
		if s.Own.Rank > 0 && Points(score) > s.Own.Points() {
			s.Own.Rank += gain
		}
	}
}

// statements returns the SQL that applies the changes. It has no parameters, so that it takes one round trip. Raising
// the revision comes first, because that row's lock keeps concurrent writes from deadlocking on the other rows.
func (c *deferredChanges) statements() string {
	all := []string{
		raiseRevision,
		`UPDATE leases SET revision = ` + thisRevision + ` WHERE revision = ` + unknownRevision,
		`UPDATE players SET settings_revision = ` + thisRevision + ` WHERE settings_revision = ` + unknownRevision,
	}
	var gains []string
	for board, counts := range c.counts {
		all = append(all, fmt.Sprintf(`UPDATE boards SET version = %d WHERE id = %d`, newVersion(), board))
		for score, gain := range counts {
			gains = append(gains, fmt.Sprintf(`(%d, %d, %d)`, board, score, gain))
		}
	}
	if len(gains) > 0 {
		all = append(all, addCounts(`VALUES `+strings.Join(gains, ", ")))
	}
	return strings.Join(all, "; ")
}
