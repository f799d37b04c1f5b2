// Package presence knows who is on this node: their runs and matches, what can be watched, and who to wake.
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
	"arcade.example/snake/arcade/internal/wake"
)

// Options are a roster's parts.
type Options struct {
	Saver   *journal.Saver
	Keeper  *resume.Keeper
	Metrics *metrics.Metrics
	Seeds   game.Seeds
	// Deal sets up a new run, without waiting.
	Deal    func(game.Variant) Deal
	OnPanic func(cause any)
}

// Roster holds a node's visits.
type Roster struct {
	options  Options
	rooms    versus.Rooms
	worlds   world.Worlds
	bulletin atomic.Pointer[Bulletin]

	mu     sync.Mutex
	visits map[*Visit]struct{}
}

// NewRoster returns an empty roster.
func NewRoster(options Options) *Roster {
	r := &Roster{options: options, visits: map[*Visit]struct{}{}}
	r.rooms.OnPanic, r.rooms.OnStart, r.rooms.OnTick = options.OnPanic, r.followMatch, options.Metrics.Ticked
	r.worlds.OnPanic = options.OnPanic
	r.rooms.Seeds, r.worlds.Seeds = options.Seeds, options.Seeds
	r.bulletin.Store(&Bulletin{})
	return r
}

// Add begins a visit, which lasts until [Visit.Leave].
func (r *Roster) Add(actor identity.Actor, self identity.Self, connection Connection) *Visit {
	v := &Visit{Actor: actor, Connection: connection, Waker: new(wake.Waker), Began: time.Now(), roster: r}
	v.SetActivity(InMenu)
	v.self.Store(&self)
	v.feed.Owner = v.Waker
	r.mu.Lock()
	defer r.mu.Unlock()
	r.visits[v] = struct{}{}
	r.options.Metrics.Players.Inc()
	return v
}

func (r *Roster) remove(v *Visit) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.visits, v)
	r.options.Metrics.Players.Set(float64(len(r.visits)))
}

// Visits lists the visits, in no order.
func (r *Roster) Visits() []*Visit {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.AppendSeq(make([]*Visit, 0, len(r.visits)), maps.Keys(r.visits))
}
