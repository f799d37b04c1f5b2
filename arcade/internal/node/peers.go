package node

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/db"
)

const (
	// shareInterval is how often a node tells the others that it is alive, and what has changed.
	shareInterval = time.Second
	// A node whose beat has stood still for lapseTime is left out of everything.
	lapseTime = 4 * time.Second
	// After savesPatience it is taken to have crashed, and contests' results no longer wait for it.
	savesPatience = 20 * time.Second
)

// exchange shares this node's report, and reads those of the others. It does nothing while the node is alone.
type exchange struct {
	*Node
	known map[db.NodeID]*knownNode
	// answered is the latest probe that it has answered, which it did at probedAt.
	answered int64
	probedAt time.Time
	sharedAt time.Time
	// isShared is set while the database holds a report of this node's.
	isShared bool
	// hasWarned is set once it has logged that it has no address.
	hasWarned bool
}

// knownNode is another node, as it was at the last round.
type knownNode struct {
	beat int64
	// silence adds up this node's own rounds, so that neither another's clock nor an outage of the database counts.
	silence time.Duration
	// peer has its last report, or an empty one, and digest is of that.
	peer   *presence.Peer
	digest string
}

func (e *exchange) round(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, pollTimeout)
	defer cancel()
	state := e.polled.Load()
	unshared := e.share(ctx, state)
	if !state.HasCompany && len(e.known) == 0 {
		return unshared
	}
	e.warnIfWithoutAddress()
	return errors.Join(unshared, e.readPeers(ctx))
}

func (e *exchange) warnIfWithoutAddress() {
	if e.endpoint.Address == "" && !e.hasWarned {
		e.hasWarned = true
		e.log.Error("the other nodes cannot carry visitors to this one: start it with --advertise")
	}
}

// share keeps a report in the database only for as long as another node or a local command may want it.
func (e *exchange) share(ctx context.Context, state *db.PollState) error {
	now := time.Now()
	isProbed := state.Probe != e.answered
	if isProbed {
		e.probedAt = now
	}
	// A local command may read its answer as late as probeWait, and a slow database makes that later.
	isWanted := state.HasCompany || now.Sub(e.probedAt) < 2*probeWait
	// Rounds come a little early or late, so this takes the one that is nearest.
	isDue := isProbed || now.Sub(e.sharedAt) > shareInterval-pollInterval/2
	if !isDue || !isWanted && !e.isShared {
		return nil
	}
	sharing := db.Sharing{Node: e.id, Probe: state.Probe, At: now}
	if isWanted {
		report := e.Roster.Report(e.endpoint)
		var encoded bytes.Buffer
		if err := gob.NewEncoder(&encoded).Encode(report); err != nil {
			return err
		}
		sharing.Report = encoded.Bytes()
		if state.HasCompany {
			sharing.Venues = report.Venues()
		}
	}
	if err := e.db.Share(ctx, sharing); err != nil {
		return err
	}
	e.answered = state.Probe
	e.sharedAt = now
	e.isShared = isWanted
	return nil
}

// readPeers gives the roster the reports of the nodes that are alive, and unregisters those that have long been silent.
func (e *exchange) readPeers(ctx context.Context) error {
	others, err := e.otherNodes(ctx)
	if err != nil {
		return err
	}
	var (
		known        = map[db.NodeID]*knownNode{}
		peers        []*presence.Peer
		outOfService []db.NodeID
	)
	for _, other := range others {
		node := e.known[other.ID]
		if node == nil {
			node = &knownNode{peer: &presence.Peer{ID: other.ID}}
		}
		known[other.ID] = node
		err = errors.Join(err, e.follow(ctx, node, other))
		hasLapsed := node.silence >= lapseTime
		if hasLapsed || node.peer.Closing {
			outOfService = append(outOfService, other.ID)
		}
		if !hasLapsed {
			peers = append(peers, node.peer)
		}
	}
	e.known = known
	e.outOfService.Store(&outOfService)
	e.Roster.SetPeers(peers)
	return err
}

// follow brings what is known of a node up to date with its row.
func (e *exchange) follow(ctx context.Context, node *knownNode, row db.Node) error {
	node.silence += pollInterval
	if row.Beat != node.beat {
		node.beat = row.Beat
		node.silence = 0
	}
	if node.silence >= savesPatience {
		return e.db.RemoveNode(ctx, row.ID) // If it was only slow, it registers itself again.
	}
	if row.Digest == node.digest {
		return nil
	}
	peer, digest, err := e.readPeer(ctx, row.ID)
	if peer != nil { // Otherwise its last report stands, as an erasure clears them all for a moment.
		node.peer = peer
		node.digest = digest
	}
	return err
}

func (n *Node) otherNodes(ctx context.Context) ([]db.Node, error) {
	nodes, err := n.db.Nodes(ctx)
	return slices.DeleteFunc(nodes, func(other db.Node) bool { return other.ID == n.id }), err
}

// readPeer returns nil for a node that has no report.
func (n *Node) readPeer(ctx context.Context, id db.NodeID) (_ *presence.Peer, digest string, err error) {
	encoded, digest, err := n.db.NodeReport(ctx, id)
	if err != nil || digest == "" {
		return nil, "", err
	}
	var report presence.Report
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&report); err != nil {
		return nil, "", err
	}
	return presence.NewPeer(id, report), digest, nil
}
