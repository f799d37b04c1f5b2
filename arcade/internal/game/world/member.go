package world

import (
	"slices"
	"sync/atomic"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/engine"
)

// Member is a person in a world, or a bot.
type Member struct {
	worlds  *Worlds
	world   *world
	name    func() string
	bot     bool
	arrival int
	// Watchers counts their spectators.
	Watchers atomic.Int32
	longest  atomic.Int32

	// The rest is under the world's lock. Their own keys need only its read lock, as nobody else reads those under it.
	turns  solo.TurnQueue
	boosts bool
	// id is 0 while they have no snake. head and length are then as it died.
	id           engine.SnakeID
	head         engine.Point
	length, rank int
	killer       *Member
	left         bool
}

func (m *Member) follow(snake *engine.WorldSnake) {
	m.head, m.length = snake.Head(), snake.Length()
	if int32(m.length) > m.longest.Load() {
		m.longest.Store(int32(m.length))
	}
}

// Longest is the most that any of their snakes has measured.
func (m *Member) Longest() int { return int(m.longest.Load()) }

// Length is their snake's, or that of the last.
func (m *Member) Length() (length int, alive bool) {
	m.world.mu.RLock()
	defer m.world.mu.RUnlock()
	return m.length, m.id != 0
}

// HasMoved reports whether the world is past a view's tick. It takes no lock, so waiting for a late tick costs little.
func (m *Member) HasMoved(v *View) bool { return int(m.world.ticked.Load()) != v.Tick }

// Respawn gives them a new snake with the next tick, if they have none.
func (m *Member) Respawn() {
	w := m.world
	w.returning.Lock()
	defer w.returning.Unlock()
	if !slices.Contains(w.returning.members, m) {
		w.returning.members = append(w.returning.members, m)
	}
}

// Steer queues a turn for the cell that their marker showed.
func (m *Member) Steer(direction engine.Direction, marker solo.Marker) {
	w := m.world
	w.mu.RLock()
	defer w.mu.RUnlock()
	if m.id != 0 {
		seen := m.delayed(marker).Aim(w.field.Tick(), time.Since(w.tickedAt))
		m.turns.Add(direction, w.field.Snake(m.id).Heading(), seen)
	}
}

// Boost starts a burst with the next tick.
func (m *Member) Boost() {
	m.world.mu.RLock()
	defer m.world.mu.RUnlock()
	m.boosts = true
}

// delay is how long after each tick they look. A crowd that all looked at once would only queue for the processor.
func (m *Member) delay() time.Duration {
	const slots, perPerson, most = 64, 50 * time.Microsecond, 85 * time.Millisecond
	spread := min(most, time.Duration(m.world.people)*perPerson)
	return time.Millisecond + spread*time.Duration(m.arrival%slots)/slots
}

// delayed counts that as lag, unless they have asked for no marker.
func (m *Member) delayed(marker solo.Marker) solo.Marker {
	if marker.Interval > 0 {
		marker.RoundTrip += m.delay()
	}
	return marker
}
