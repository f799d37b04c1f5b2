package moderation

import (
	"context"
	"net/netip"
	"slices"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/db"
)

// Visitor is someone online, as moderators see them.
type Visitor struct {
	Player      string             `json:"player"`
	Fingerprint db.Fingerprint     `json:"fingerprint"`
	Guest       bool               `json:"guest"`
	Address     netip.Addr         `json:"address"`
	Activity    presence.Activity  `json:"activity"`
	Since       time.Time          `json:"since"`
	Final       presence.FinalSeat `json:"final,omitzero"`
}

// Online lists everyone with a screen open and every bot, on every node, the longest there first.
func (s *Service) Online(ctx context.Context, actor identity.Actor) ([]Visitor, error) {
	if _, err := s.guard.RequireModerator(ctx, actor); err != nil {
		return nil, err
	}
	return s.online(ctx)
}

func (s *Service) online(ctx context.Context) ([]Visitor, error) {
	windows, err := s.node.Online(ctx)
	visitors := []Visitor{} // JSON shows an empty list as [].
	for _, w := range windows {
		visitors = append(visitors, Visitor{
			Player:      w.Name,
			Fingerprint: w.Key,
			Guest:       w.Guest,
			Address:     w.Address,
			Activity:    w.Activity,
			Since:       w.Since.UTC().Truncate(time.Second),
			Final:       w.Final,
		})
	}
	return visitors, err
}

// findVisitor looks for someone online whose name or fingerprint is ref, or who came with one of the keys.
func (s *Service) findVisitor(ctx context.Context, ref string, keys []db.Key) (_ Visitor, found bool, err error) {
	visitor, found, err := s.findKnownVisitor(ctx, ref, keys)
	if found || err != nil {
		return visitor, found, err
	}
	s.node.AwaitReports(ctx) // They may only just have come to another node.
	return s.findKnownVisitor(ctx, ref, keys)
}

// findKnownVisitor goes by the reports that this node has so far.
func (s *Service) findKnownVisitor(ctx context.Context, ref string, keys []db.Key) (_ Visitor, found bool, err error) {
	online, err := s.online(ctx)
	if err != nil {
		return Visitor{}, false, err
	}
	fingerprints := []db.Fingerprint{db.Fingerprint(ref)}
	for _, key := range keys {
		fingerprints = append(fingerprints, key.Fingerprint)
	}
	for _, visitor := range online {
		hasKey := !visitor.Guest && slices.Contains(fingerprints, visitor.Fingerprint)
		if hasKey || strings.EqualFold(visitor.Player, ref) {
			return visitor, true, nil
		}
	}
	return Visitor{}, false, nil
}
