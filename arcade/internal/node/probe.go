package node

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/service/moderation"
	"arcade.example/snake/db"
)

const (
	probeWait  = 3 * time.Second
	probeCheck = 50 * time.Millisecond
)

func (n *Node) visitors() []moderation.Visitor {
	visitors := []moderation.Visitor{} // JSON shows an empty list as [].
	for _, v := range n.Roster.Visitors() {
		visitors = append(visitors, moderation.Visitor{
			Player:      v.Self().Name,
			Fingerprint: v.Actor.Key,
			Guest:       v.Self().Guest,
			Address:     v.Actor.Address,
			Activity:    v.Status().Activity,
			Since:       v.Since.UTC().Truncate(time.Second),
		})
	}
	return visitors
}

// online lists everyone with a screen open, on every node, the longest there first.
func (n *Node) online(ctx context.Context) ([]moderation.Visitor, error) {
	answers, err := n.probeNodes(ctx)
	everyone := n.visitors()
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

func (n *Node) otherNodes(ctx context.Context) ([]db.Node, error) {
	nodes, err := n.db.Nodes(ctx)
	return slices.DeleteFunc(nodes, func(other db.Node) bool { return other.ID == n.id }), err
}

// probeNodes asks the other nodes through the database. One that stays silent is
// taken off the list, and puts itself back by answering.
func (n *Node) probeNodes(ctx context.Context) ([]db.Node, error) {
	nodes, err := n.otherNodes(ctx)
	if err != nil || len(nodes) == 0 {
		return nil, err
	}
	call, err := n.db.StartProbe(ctx)
	silent := func(other db.Node) bool { return other.Probe < call }
	deadline := time.Now().Add(probeWait)
	for err == nil && slices.ContainsFunc(nodes, silent) && time.Now().Before(deadline) {
		time.Sleep(probeCheck)
		nodes, err = n.otherNodes(ctx)
	}
	for _, node := range nodes {
		if err == nil && silent(node) {
			err = n.db.RemoveNode(ctx, node.ID)
		}
	}
	return slices.DeleteFunc(nodes, silent), err
}
