package presence

import (
	"cmp"
	"slices"
	"strings"

	"arcade.example/snake/db"
)

// Peer is another node, as it last reported.
type Peer struct {
	ID db.NodeID
	Report
}

// NewPeer marks all that a report lists as being on that node.
func NewPeer(id db.NodeID, report Report) *Peer {
	for i := range report.Windows {
		report.Windows[i].Node = id
	}
	for i := range report.Games {
		report.Games[i].Node = id
	}
	return &Peer{ID: id, Report: report}
}

// Peers are the other nodes that are alive. The caller must not change them.
func (r *Roster) Peers() []*Peer { return *r.peers.Load() }

// Peer returns nil unless that node is among the peers.
func (r *Roster) Peer(id db.NodeID) *Peer {
	for _, peer := range r.Peers() {
		if peer.ID == id {
			return peer
		}
	}
	return nil
}

// openPeers are those that take visitors.
func (r *Roster) openPeers() []*Peer {
	return slices.DeleteFunc(slices.Clone(r.Peers()), func(peer *Peer) bool { return peer.Closing })
}

// SetPeers takes the latest reports, and wakes the visitors who cannot wait for the next bulletin.
func (r *Roster) SetPeers(peers []*Peer) {
	if slices.Equal(peers, r.Peers()) {
		return
	}
	finalBefore, keptBefore := r.finalElsewhere(), r.seatsKeptElsewhere()
	r.peers.Store(&peers)
	final, kept := r.finalElsewhere(), r.seatsKeptElsewhere()
	invitationsChanged := final.Call != finalBefore.Call || !slices.Equal(final.Awaited, finalBefore.Awaited)
	finalists := slices.Concat(finalBefore.Awaited, final.Awaited)
	for _, v := range r.Visitors() {
		seatChanged := slices.Contains(kept, v.Actor.Key) != slices.Contains(keptBefore, v.Actor.Key)
		mayHaveNewsOfFinal := invitationsChanged && slices.Contains(finalists, v.Self().ID)
		if seatChanged || mayHaveNewsOfFinal || r.isHomeClosing(v) {
			v.Waker.Wake()
		}
	}
}

// IsClosingFor reports whether a visitor must go soon, as this node is stopping, or the one that has carried them here.
func (r *Roster) IsClosingFor(v *Visitor) bool { return r.Bulletin().Closing || r.isHomeClosing(v) }

func (r *Roster) isHomeClosing(v *Visitor) bool {
	home := r.Peer(v.Home)
	return home != nil && home.Closing
}

// Windows lists every visitor of the arcade once, the longest there first.
func (r *Roster) Windows() []Window {
	windows := r.unsortedWindows()
	slices.SortFunc(windows, func(a, b Window) int {
		return cmp.Or(a.Since.Compare(b.Since), cmp.Compare(a.Name, b.Name))
	})
	return windows
}

// windowsOf finds those of a player or a bot, by a name in any letter case, the oldest first.
func (r *Roster) windowsOf(name string) []Window {
	return slices.DeleteFunc(r.Windows(), func(w Window) bool { return !strings.EqualFold(w.Name, name) })
}

// areListed is false if any of a player's windows is not, as a setting takes a moment to reach them all.
func areListed(windows []Window) bool {
	return len(windows) > 0 && !slices.ContainsFunc(windows, func(w Window) bool { return !w.Listed })
}

// unsortedWindows has each visitor once. Someone who has been carried is in two reports, and the later stay counts.
func (r *Roster) unsortedWindows() []Window {
	windows, peers := r.windowsHere(), r.Peers()
	if len(peers) == 0 {
		return windows
	}
	for _, peer := range peers {
		windows = append(windows, peer.Windows...)
	}
	slices.SortFunc(windows, func(a, b Window) int { return cmp.Or(cmp.Compare(a.Visit, b.Visit), b.Moves-a.Moves) })
	return slices.CompactFunc(windows, func(a, b Window) bool { return a.Visit == b.Visit })
}
