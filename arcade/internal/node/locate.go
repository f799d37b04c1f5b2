package node

import (
	"context"
	"time"

	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// claimTimeout keeps a database that hangs from keeping anyone out of a game.
const claimTimeout = time.Second

// ErrOutOfReach refuses an errand that leads to a node which does not answer.
var ErrOutOfReach = refusal.New(refusal.Unavailable, "that game is on another server, which cannot be reached").
	WithAdvice("try again in a moment")

// ID is new at each start.
func (n *Node) ID() db.NodeID { return n.id }

// HasCompany reports whether another node is registered.
func (n *Node) HasCompany() bool { return n.polled.Load().HasCompany }

// ReportOutOfReach logs why a visitor could not be carried to a node, or stay there.
func (n *Node) ReportOutOfReach(host *presence.Peer, cause error) {
	n.log.Warn("another node is out of reach: if it runs, check that its --advertise leads from here to it alone",
		"advertise", host.Address, "error", cause)
}

// HostOf returns the node that a visitor must be carried to, or nil if that is this one.
func (n *Node) HostOf(ctx context.Context, where presence.Location) (*presence.Peer, error) {
	host := where.Node
	if where.Venue != "" {
		if holder, err := n.claim(ctx, where.Venue); err == nil {
			host = holder
		}
	}
	if host == "" || host == n.id {
		return nil, nil
	}
	if peer := n.Roster.Peer(host); peer != nil {
		return peer, nil
	}
	return nil, ErrOutOfReach // It has only just started, or just lapsed.
}

func (n *Node) claim(ctx context.Context, venue db.Venue) (holder db.NodeID, err error) {
	ctx, cancel := context.WithTimeout(ctx, claimTimeout)
	defer cancel()
	return n.db.Claim(ctx, venue, n.id, *n.outOfService.Load(), time.Now())
}
