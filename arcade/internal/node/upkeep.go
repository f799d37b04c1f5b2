package node

import (
	"context"
	"time"

	"arcade.example/snake/arcade/internal/identity"
)

const expireInterval = time.Hour

// upkeep is a server's work on the database that may take long. The poll never waits for it.
type upkeep struct {
	*Node
	nextExpiry time.Time
}

func (u *upkeep) round(ctx context.Context) error {
	if now := time.Now(); !now.Before(u.nextExpiry) {
		u.nextExpiry = now.Add(expireInterval)
		if err := u.db.Expire(ctx, now); err != nil {
			return err
		}
	}
	return u.settleBoards(ctx)
}

// settleBoards clears away whatever keeps a board from being final.
func (n *Node) settleBoards(ctx context.Context) error {
	if err := n.db.LiftEndedSanctions(ctx, time.Now()); err != nil {
		return err
	}
	return n.db.FinishReranking(ctx)
}

// settleBoardsIfUnattended stands in for a server that may not be running. That includes noticing a node that has
// crashed, which would hold up results for good.
func (n *Node) settleBoardsIfUnattended(ctx context.Context, actor identity.Actor) error {
	if !actor.IsOperator() {
		return nil
	}
	if err := n.settleBoards(ctx); err != nil {
		return err
	}
	overdue, err := n.db.SavesOverdue(ctx, time.Now().Add(-savesPatience))
	if !overdue {
		return err
	}
	return n.probeServers(ctx)
}
