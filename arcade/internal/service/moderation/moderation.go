// Package moderation holds what moderators and admins see and do. Every change is checked against their role, and is
// stored in one transaction with its entries in the log.
package moderation

import (
	"context"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/service/contests"
	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/db"
)

// Node is what moderation needs of the process that it runs in.
type Node struct {
	// Online lists everyone with a screen open, on every node, the longest there first.
	Online func(context.Context) ([]presence.Window, error)
	// Changed is called after each logged change, so that this node can apply it at once.
	Changed func()
	// AwaitApplied returns once this node has applied a log entry, or at once if it is no server.
	AwaitApplied func(db.LogID)
	// AwaitReports returns once Online is up to date with the other nodes, or at once if there are none.
	AwaitReports func(context.Context)
}

// Service holds the use cases.
type Service struct {
	db       *db.DB
	guard    *access.Guard
	archive  *runs.Archive
	contests *contests.Service
	node     Node
}

// New returns the service.
func New(database *db.DB, guard *access.Guard, archive *runs.Archive, contests *contests.Service, node Node) *Service {
	return &Service{db: database, guard: guard, archive: archive, contests: contests, node: node}
}

// beginListing checks that the actor moderates, and lifts any sanctions that a listing should show as ended.
// It returns the ID of the player that the listing is narrowed to, or 0 if ref is empty.
func (s *Service) beginListing(ctx context.Context, actor identity.Actor, ref string) (db.PlayerID, error) {
	if _, err := s.guard.RequireModerator(ctx, actor); err != nil {
		return 0, err
	}
	if err := s.guard.LiftEndedIfUnattended(ctx, actor); err != nil {
		return 0, err
	}
	if ref == "" {
		return 0, nil
	}
	player, err := s.findPlayer(ctx, ref)
	return player.ID, err
}

// convert maps a list. It never returns nil, so that an empty list is [] in JSON.
func convert[From, To any](from []From, each func(From) To) []To {
	to := make([]To, len(from))
	for i, value := range from {
		to[i] = each(value)
	}
	return to
}
