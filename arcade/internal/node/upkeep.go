package node

import (
	"context"
	"time"

	"arcade.example/snake/arcade/internal/identity"
)

const (
	expireInterval = time.Hour
	// savesPatience is how long a contest's result waits for a node before asking whether it is still there.
	savesPatience = 20 * time.Second
)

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

// dropSilentNodes keeps a node that has crashed from holding up results for good.
func (n *Node) dropSilentNodes(ctx context.Context) error {
	overdue, err := n.db.SavesOverdue(ctx, time.Now().Add(-savesPatience))
	if overdue {
		_, err = n.probeNodes(ctx)
	}
	return err
}

// settleBoards clears away whatever keeps a board or a contest's result from being final.
func (n *Node) settleBoards(ctx context.Context) error {
	if err := n.db.LiftEndedSanctions(ctx, time.Now()); err != nil {
		return err
	}
	if err := n.db.FinishReranking(ctx); err != nil {
		return err
	}
	return n.dropSilentNodes(ctx)
}

// settleBoardsIfUnattended stands in for the upkeep of a server that may not be running.
func (n *Node) settleBoardsIfUnattended(ctx context.Context, actor identity.Actor) error {
	if !actor.IsOperator() {
		return nil
	}
	return n.settleBoards(ctx)
}
