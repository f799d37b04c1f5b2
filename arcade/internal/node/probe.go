package node

import (
	"context"
	"errors"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
)

const (
	probeWait  = 3 * time.Second
	probeCheck = 50 * time.Millisecond
)

// online lists everyone with a screen open and every bot, on every node, the longest there first.
func (n *Node) online(ctx context.Context) ([]presence.Window, error) {
	if !n.isServer() {
		if err := n.probeServers(ctx); err != nil {
			return nil, err
		}
	}
	return n.Roster.Windows(), nil
}

// awaitReports returns once what other nodes have done by now is known here.
func (n *Node) awaitReports(ctx context.Context) {
	if n.HasCompany() {
		wake.Sleep(ctx, shareInterval+2*pollInterval)
	}
}

// probeServers is for a local command, which does not follow the servers' reports, and so asks for them. A server that
// stays silent is unregistered, and registers itself again if it was only slow.
func (n *Node) probeServers(ctx context.Context) error {
	servers, err := n.otherNodes(ctx)
	if err != nil || len(servers) == 0 {
		return err
	}
	probe, err := n.db.StartProbe(ctx)
	if err != nil {
		return err
	}
	isSilent := func(server db.Node) bool { return server.Probe < probe }
	deadline := time.Now().Add(probeWait)
	for slices.ContainsFunc(servers, isSilent) && time.Now().Before(deadline) {
		time.Sleep(probeCheck)
		if servers, err = n.otherNodes(ctx); err != nil {
			return err
		}
	}
	var peers []*presence.Peer
	for _, server := range servers {
		if isSilent(server) {
			err = errors.Join(err, n.db.RemoveNode(ctx, server.ID))
			continue
		}
		peer, _, unread := n.readPeer(ctx, server.ID)
		err = errors.Join(err, unread)
		if peer != nil {
			peers = append(peers, peer)
		}
	}
	n.Roster.SetPeers(peers)
	return err
}
