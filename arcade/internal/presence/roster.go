// Package presence knows who is on this node and on the others, what can be watched, and who to wake for a piece of
// news. All of it is safe for concurrent use, except UpdateBulletin, NamesChanged, CallFinal and EndFinal, which are
// for the node's poll alone.
package presence

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/game/world"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/journal"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/resume"
	"arcade.example/snake/db"
)

// Options are a roster's parts.
type Options struct {
	// Saver is given each finished match.
	Saver   *journal.Saver
	Metrics *metrics.Metrics
	Seeds   game.Seeds
	OnPanic func(cause any)
	// MaxBots is the most that may be connected at once, or 0 for no limit.
	MaxBots int
}

// Roster holds a node's visitors, and the games that they share.
type Roster struct {
	saver    *journal.Saver
	metrics  *metrics.Metrics
	maxBots  int
	rooms    versus.Rooms
	worlds   world.Worlds
	bulletin atomic.Pointer[Bulletin]
	peers    atomic.Pointer[[]*Peer]
	// nextCount is when the bulletin's crowd is next counted. Only the node's poll uses it.
	nextCount    time.Time
	challenges   challenges
	participants participants

	// mu is taken after any room's, and before any visitor's.
	mu       sync.Mutex
	visitors map[*Visitor]struct{}
	// bots are those of the visitors that are bots, but for any whose place has been taken.
	bots map[db.BotID]*Visitor
	// keptSeats counts the seats that wait for each key.
	keptSeats map[db.Fingerprint]int
}

// NewRoster returns an empty roster.
func NewRoster(options Options) *Roster {
	r := &Roster{
		saver:        options.Saver,
		metrics:      options.Metrics,
		maxBots:      options.MaxBots,
		visitors:     map[*Visitor]struct{}{},
		bots:         map[db.BotID]*Visitor{},
		keptSeats:    map[db.Fingerprint]int{},
		participants: participants{byName: map[string][]*Participant{}},
	}
	r.rooms = versus.Rooms{
		Seeds:   options.Seeds,
		OnPanic: options.OnPanic,
		OnTick:  options.Metrics.ObserveTick,
		OnStart: r.followMatch,
		OnAway:  r.countKeptSeat,
	}
	r.worlds = world.Worlds{Seeds: options.Seeds, OnPanic: options.OnPanic}
	r.bulletin.Store(&Bulletin{Crowd: &Crowd{}})
	r.peers.Store(new([]*Peer))
	return r
}

// Add lists a visitor, until [Roster.Drop].
func (r *Roster) Add(arrival Arrival, self identity.Self, eject func(why error)) *Visitor {
	v := newVisitor(arrival, self, eject)
	v.status = StatusFor(self.Settings)
	r.SetPublicName(v.participant, publicNameOf(&self))
	r.mu.Lock()
	defer r.mu.Unlock()
	r.visitors[v] = struct{}{}
	r.metrics.Players.Inc()
	return v
}

// Drop takes a visitor off the list, if they are on it.
func (r *Roster) Drop(v *Visitor) {
	r.participants.depart(v.participant, time.Now())
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, isListed := r.visitors[v]; !isListed {
		return
	}
	delete(r.visitors, v)
	r.dropChallengeTo(v)
	if v.IsBot() {
		r.dropBot(v)
	} else {
		r.metrics.Players.Dec()
	}
}

// Visitors lists everyone here, in no order.
func (r *Roster) Visitors() []*Visitor {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.AppendSeq(make([]*Visitor, 0, len(r.visitors)), maps.Keys(r.visitors))
}

// UpdateSelf tells a visitor who they are by now, and which run they could resume.
func (r *Roster) UpdateSelf(v *Visitor, self *identity.Self, offer *resume.Offer) {
	r.SetPublicName(v.participant, publicNameOf(self))
	v.UpdateInbox(func(inbox *Inbox) {
		inbox.Self = self
		inbox.Offer = offer
	})
	v.Waker.Wake()
}

func publicNameOf(self *identity.Self) string {
	if self.OffBoards() {
		return ""
	}
	return self.Name
}

// HasRunIn reports whether anyone is still playing a run that may count for the contest.
func (r *Roster) HasRunIn(contest db.ContestID) bool {
	return slices.ContainsFunc(r.Visitors(), func(v *Visitor) bool { return v.Status().Contest == contest })
}

// NamesChanged is for when moderators have acted on the players of those names, who may have gone out of sight.
// It wakes the games that show one as a rival, and the versus rooms, whose lobbies have no tick to redraw them.
// The next bulletin counts the crowd again.
func (r *Roster) NamesChanged(names map[string]bool) {
	r.nextCount = time.Time{}
	for _, v := range r.Visitors() {
		switch status := v.Status(); {
		case status.Rival != "" && names[status.Rival]:
			v.UpdateInbox(func(inbox *Inbox) { inbox.RivalChanges++ })
			v.Waker.Wake()
		case status.Activity == InVersus:
			v.Waker.Wake()
		}
	}
}
