// Package world runs the shared world in time: who is in it, its bots, its size, and what each person sees of it.
package world

import (
	"slices"
	"sync"
	"time"

	"arcade.example/snake/arcade/internal/game"
)

const (
	// Interval is the length of a tick.
	Interval = 100 * time.Millisecond
	// MaxPeople is how many one world takes before another opens.
	MaxPeople = 3000
)

// Worlds are those of one node. Its lock is taken before any world's.
type Worlds struct {
	Seeds game.Seeds
	// OnPanic hears of a panic in a world's clock, after which that world starts afresh.
	OnPanic func(cause any)

	mu     sync.Mutex
	worlds []*world
}

// Join puts someone in the oldest world with room. Their name is asked for each time, as it may go out of sight.
func (ws *Worlds) Join(name func() string) *Player {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	i := slices.IndexFunc(ws.worlds, func(w *world) bool { return w.people < MaxPeople })
	if i < 0 {
		i = len(ws.worlds)
		ws.worlds = append(ws.worlds, newWorld(ws.Seeds.NewRand(), ws.OnPanic))
	}
	m := &Member{worlds: ws, world: ws.worlds[i], name: name}
	m.world.admit(m)
	return &Player{viewer: viewer{member: m}}
}

// leave stops a world that is then empty.
func (ws *Worlds) leave(m *Member) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	if empty := m.world.dismiss(m); empty {
		ws.worlds = slices.DeleteFunc(ws.worlds, func(w *world) bool { return w == m.world })
	}
}

// Standings are those of the oldest world, or of an empty one.
func (ws *Worlds) Standings() *game.Standings {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	if len(ws.worlds) == 0 {
		return &game.Standings{Top: []game.Leader{}}
	}
	w := ws.worlds[0]
	w.mu.RLock()
	defer w.mu.RUnlock()
	return w.standings
}
