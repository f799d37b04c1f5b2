package service

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/service/moderation"
	"arcade.example/snake/db"
)

const (
	rollCallWait  = 3 * time.Second
	rollCallCheck = 50 * time.Millisecond
)

func (s *Service) visitors() []moderation.Visitor {
	return convert(s.Roster.Visits(), func(v *presence.Visit) moderation.Visitor {
		return moderation.Visitor{
			Player:      v.Self().Name,
			Fingerprint: v.Actor.Key,
			Guest:       v.Self().Guest,
			Address:     v.Actor.Address,
			Activity:    v.Activity(),
			Since:       v.Began.UTC().Truncate(time.Second),
		}
	})
}

// online lists everyone with a screen open, on every node, the longest there first.
func (s *Service) online(ctx context.Context) ([]moderation.Visitor, error) {
	answers, err := s.callRoll(ctx)
	everyone := s.visitors()
	for _, node := range answers {
		var there []moderation.Visitor
		if node.Visitors != "" {
			err = errors.Join(err, json.Unmarshal([]byte(node.Visitors), &there))
		}
		everyone = append(everyone, there...)
	}
	slices.SortFunc(everyone, func(a, b moderation.Visitor) int {
		return cmp.Or(a.Since.Compare(b.Since), cmp.Compare(a.Player, b.Player))
	})
	return everyone, err
}

func (s *Service) otherNodes(ctx context.Context) ([]db.Node, error) {
	nodes, err := s.db.Nodes(ctx)
	return slices.DeleteFunc(nodes, func(n db.Node) bool { return n.ID == s.node }), err
}

// callRoll asks the other nodes through the database. One that stays silent is
// taken off the list, and puts itself back by answering.
func (s *Service) callRoll(ctx context.Context) ([]db.Node, error) {
	nodes, err := s.otherNodes(ctx)
	if err != nil || len(nodes) == 0 {
		return nil, err
	}
	call, err := s.db.CallRoll(ctx)
	silent := func(n db.Node) bool { return n.RollCall < call }
	deadline := time.Now().Add(rollCallWait)
	for err == nil && slices.ContainsFunc(nodes, silent) && time.Now().Before(deadline) {
		time.Sleep(rollCallCheck)
		nodes, err = s.otherNodes(ctx)
	}
	for _, node := range nodes {
		if err == nil && silent(node) {
			err = s.db.RemoveNode(ctx, node.ID)
		}
	}
	return slices.DeleteFunc(nodes, silent), err
}
