package db

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

// On PostgreSQL, players' own writes run side by side. Each locks only its players, and leaves what all share
// (the revision, and boards' versions and counts) to one statement just before its commit. Any other write waits for
// them and runs alone. So does one that finds it would take a first place, or meets another on the same row.

// errNeedsTurn has a write that began beside others start again, alone.
var errNeedsTurn = errors.New("the write must run alone")

// sharedChanges are what a write beside others has yet to do to the rows that all share.
type sharedChanges struct {
	// counts has each board that was changed, with how many players each score has gained.
	counts map[boardID]map[int]int
}

// writeBeside is write for work that changes only the players that it looks up, and their places. It may run twice.
func (d *DB) writeBeside(ctx context.Context, work func(txn) error) error {
	if d.dialect.beginBeside != "" {
		err := d.writeWith(ctx, d.dialect.beginBeside, func(t txn) error {
			t.beside = &sharedChanges{map[boardID]map[int]int{}}
			if err := work(t); err != nil {
				return err
			}
			return t.exec(t.beside.statements())
		})
		if !errors.Is(err, errNeedsTurn) && !isCollision(err) {
			return err
		}
	}
	return d.write(ctx, work)
}

// lockPlayer ends a query for a player who is about to be changed. Waiting could deadlock.
func (t txn) lockPlayer() string {
	if t.beside == nil {
		return ""
	}
	return ` FOR NO KEY UPDATE NOWAIT`
}

// unknownRevision marks a lease until its write has a revision. No other transaction ever sees it.
const unknownRevision = `-1`

// revision is an expression for the revision that this write will be known by.
func (t txn) revision() string {
	if t.beside == nil {
		return thisRevision
	}
	return unknownRevision
}

// boardBeside is [txn.changeBoard] for a write beside others.
func (t txn) boardBeside(row boardRow) (boardID, error) {
	board, err := one(t, single[boardID], `SELECT id FROM boards WHERE `+isBoard, row.args()...)
	if errors.Is(err, ErrNotFound) {
		return 0, errNeedsTurn
	}
	if t.beside.counts[board] == nil {
		t.beside.counts[board] = map[int]int{}
	}
	return board, err
}

// amend adds this write's own counts to what was read from a board.
func (c *sharedChanges) amend(board boardID, s *Standings) {
	for score, gain := range c.counts[board] {
		s.Players += gain
		if s.Own.Rank > 0 && Points(score) > s.Own.Points() {
			s.Own.Rank += gain
		}
	}
}

// statements hold only numbers, so that they can go as one. The first takes the lock that the rest need.
func (c *sharedChanges) statements() string {
	all := []string{raiseRevision, `UPDATE leases SET revision = ` + thisRevision + ` WHERE revision = ` + unknownRevision}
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
