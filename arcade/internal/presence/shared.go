package presence

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/game/world"
	"arcade.example/snake/arcade/internal/journal"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
)

// JoinMatch seats a visitor in a room on this node.
func (r *Roster) JoinMatch(v *Visitor, want versus.Request) (*versus.Member, error) {
	return r.rooms.Join(want, v.entrant(v.Waker))
}

func (v *Visitor) entrant(waker *wake.Waker) versus.Entrant {
	return versus.Entrant{Name: v.publicName(), Actor: v.Actor, Bot: v.Bot.ID, Waker: waker, Eject: v.Eject}
}

// KeepsSeatFor reports whether a room on any node waits for a visitor's key to come back.
func (r *Roster) KeepsSeatFor(v *Visitor) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.keptSeats[v.Actor.Key] > 0 || slices.Contains(r.seatsKeptElsewhere(), v.Actor.Key)
}

func (r *Roster) seatsKeptElsewhere() (keys []db.Fingerprint) {
	for _, peer := range r.openPeers() {
		keys = append(keys, peer.KeptSeats...)
	}
	return keys
}

// someoneWaits reports whether a public room on any node is looking for players.
func (r *Roster) someoneWaits() bool {
	waitsThere := func(peer *Peer) bool { return peer.Rooms.Waiting }
	return r.rooms.Overview().Waiting || slices.ContainsFunc(r.openPeers(), waitsThere)
}

// countKeptSeat wakes the key's other windows, so that their menus can offer the seat or stop doing so.
func (r *Roster) countKeptSeat(key db.Fingerprint, kept bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if kept {
		r.keptSeats[key]++
	} else {
		r.keptSeats[key]--
	}
	if r.keptSeats[key] == 0 {
		delete(r.keptSeats, key)
	}
	for v := range r.visitors {
		if v.Actor.Key == key {
			v.Waker.Wake()
		}
	}
}

// JoinWorld gives a visitor a snake in this node's world.
func (r *Roster) JoinWorld(v *Visitor) *world.Player { return r.worlds.Join(v.publicName()) }

// WorldStandings are those of the world that a visitor would join.
func (r *Roster) WorldStandings() *game.Standings {
	_, standings := r.worldToJoin()
	return standings
}

// publicName gives the visitor's name as it is by then, or a stand-in while they are off the boards.
func (v *Visitor) publicName() func() string {
	standIn := fmt.Sprint("unlisted-", 100+rand.IntN(900))
	return func() string { return cmp.Or(v.participant.Name(), standIn) }
}

// followMatch is told of a match as it starts, and returns what to do at its end.
func (r *Roster) followMatch(seats versus.Seats) func(versus.Result) versus.SavedAs {
	seating, began := r.saver.Seat(seats), time.Now()
	return func(result versus.Result) versus.SavedAs {
		var receipt *journal.Receipt
		if worthKeeping(result) {
			receipt = r.saver.Match(seating, result)
		}
		if result.Code == "" || result.Final != "" {
			// It counts from its start, so that it is older than any game that someone played after leaving it.
			last := &ending{frame: result.LastFrame, receipt: receipt, playedAt: began}
			r.participants.remember(last, result.Seats.Names()...)
		}
		for _, v := range r.Visitors() {
			isTheirs := func(seat versus.Seat) bool { return seat.Member != nil && seat.Member.Waker == v.Waker }
			if slices.ContainsFunc(result.Seats, isTheirs) {
				v.UpdateInbox(func(inbox *Inbox) { inbox.LastMatch = receipt })
			}
		}
		return func() db.MatchID { return receipt.Status().Match }
	}
}

// worthKeeping is true of a match that a player with a key has seen a round of. A walkover in the first round matters
// only between two such players.
func worthKeeping(result versus.Result) bool {
	withKeys := 0
	for _, seat := range result.Seats {
		if seat.Member != nil && seat.Member.Actor.Key != "" {
			withKeys++
		}
	}
	return withKeys > 1 || withKeys == 1 && (len(result.Record.Rounds) > 1 || !result.Walkover)
}
