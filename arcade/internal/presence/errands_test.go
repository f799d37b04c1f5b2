package presence

import (
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/db"
)

func TestTheBusiestQuietWorldDrawsAVisitor(t *testing.T) {
	for _, c := range []struct {
		here   int
		others map[db.NodeID]int
		want   Location
	}{
		{0, map[db.NodeID]int{"a": 0}, Location{Venue: worldVenue}},
		{1, map[db.NodeID]int{"a": 2, "b": 199, "c": 200}, Location{Node: "b"}},
		{2, map[db.NodeID]int{"a": 1, "b": 200}, Location{}},
		{0, map[db.NodeID]int{"a": 200, "b": 0}, Location{}},
		{200, map[db.NodeID]int{"a": 1}, Location{Node: "a"}},
	} {
		synctest.Test(t, func(t *testing.T) {
			roster := NewRoster(Options{Metrics: metrics.New(), Seeds: rand.NewPCG(1, 2).Uint64})
			visitor := roster.Add(Arrival{}, identity.Self{}, nil)
			for range c.here {
				t.Cleanup(roster.JoinWorld(visitor).Close)
			}
			time.Sleep(2 * time.Second) // A world counts its people once a second.
			var peers []*Peer
			for id, people := range c.others {
				peers = append(peers, NewPeer(id, Report{World: game.Standings{People: people}}))
			}
			roster.SetPeers(peers)
			if got := roster.Locate(visitor, Errand{Goal: ToWorld}); got != c.want {
				t.Errorf("with %d here and %v elsewhere, it leads to %+v, want %+v", c.here, c.others, got, c.want)
			}
		})
	}
}
