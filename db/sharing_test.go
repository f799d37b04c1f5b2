package db

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"
)

func registerNodes(t *testing.T, d *DB, ids ...NodeID) {
	for _, id := range ids {
		ok(t, d.RegisterNode(t.Context(), id, noon))
	}
}

func TestSharingRaisesTheBeatAndNotTheRevision(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx := t.Context()
		registerNodes(t, d, "a")
		before := must(d.Poll(ctx, "a"))
		sharing := Sharing{Node: "a", Probe: 7, Report: []byte{0, 255}, Venues: []Venue{"room"}}
		ok(t, errors.Join(d.Share(ctx, sharing), d.Share(ctx, sharing), d.Share(ctx, Sharing{Node: "unregistered"})))
		must(d.Claim(ctx, "world", "a", nil, noon))
		report, digest, err := d.NodeReport(ctx, "a")
		ok(t, err)
		want := []Node{{ID: "a", Probe: 7, Beat: 2, Digest: digest}}
		if nodes := must(d.Nodes(ctx)); !slices.Equal(nodes, want) || !slices.Equal(report, sharing.Report) {
			t.Errorf("the nodes are %v, with the report %v", nodes, report)
		}
		if after := must(d.Poll(ctx, "a")); after != before || after.HasCompany || !must(d.Poll(ctx, "b")).HasCompany {
			t.Errorf("the poll went from %+v to %+v", before, after)
		}
	})
}

func TestAVenueStaysWithItsNodeUntilThatClosesItOrGoes(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx, now := t.Context(), noon
		registerNodes(t, d, "a", "b")
		wantHolder := func(asker NodeID, outOfService []NodeID, want NodeID) {
			t.Helper()
			if holder := must(d.Claim(ctx, "room", asker, outOfService, now)); holder != want {
				t.Errorf("%s is told that %s has it, want %s", asker, holder, want)
			}
		}
		shareLater := func(after time.Duration, node NodeID, open ...Venue) {
			now = now.Add(after)
			ok(t, d.Share(ctx, Sharing{Node: node, Venues: open, At: now}))
		}
		wantHolder("a", nil, "a")
		shareLater(time.Second, "a") // Its visitor has not got there yet.
		wantHolder("b", nil, "a")
		shareLater(time.Hour, "a", "room")
		shareLater(0, "b", "room")
		wantHolder("b", nil, "a")
		shareLater(claimKept, "a")
		wantHolder("b", nil, "b")
		wantHolder("a", []NodeID{"b"}, "a")
		wantHolder("b", nil, "a")
		ok(t, d.RemoveNode(ctx, "a"))
		wantHolder("b", nil, "b")
	})
}

func TestNodesThatClaimAtOnceAgree(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		nodes := []NodeID{"a", "b", "c", "d"}
		registerNodes(t, d, nodes...)
		for round := range 10 {
			holders := make([]NodeID, len(nodes))
			var asking sync.WaitGroup
			for i, node := range nodes {
				asking.Go(func() { holders[i] = must(d.Claim(t.Context(), Venue(fmt.Sprint(round)), node, nil, noon)) })
			}
			asking.Wait()
			if len(slices.Compact(slices.Clone(holders))) != 1 {
				t.Errorf("they were told %v", holders)
			}
		}
	})
}
