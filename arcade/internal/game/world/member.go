package world

import (
	"sync/atomic"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

// Member is a person in a world, or a bot. It is a [game.Live] game, and its methods are for any goroutine.
type Member struct {
	worlds *Worlds
	world  *world
	name   func() string
	bot    bool
	// arrival is their number among all who have joined the world.
	arrival           int
	watchers, longest atomic.Int32

	// The world's lock guards the rest. Their own player changes turns and boosts under its read lock, which is enough
	// because nobody else reads those two under it.
	turns  game.TurnQueue
	boosts bool
	// id is 0 while they have no snake. head and length are then as it died.
	id           engine.SnakeID
	head         engine.Point
	length, rank int
	killer       *Member
	// shownName is their name as of the last standings. Asking for it in each view would cost a tenth more CPU.
	shownName string
	left      bool
}

// follow notes where their snake is, and how long.
func (m *Member) follow(snake *engine.WorldSnake) {
	m.head = snake.Head()
	m.length = snake.Length()
	if int32(m.length) > m.longest.Load() {
		m.longest.Store(int32(m.length))
	}
}

// Longest is the most that any of their snakes has measured.
func (m *Member) Longest() int { return int(m.longest.Load()) }

// Summary has the length of their snake, or of their last, for a score.
func (m *Member) Summary() game.Summary {
	m.world.mu.RLock()
	defer m.world.mu.RUnlock()
	return game.Summary{Variant: variant, Phase: m.phase(), Score: m.length, Watchers: int(m.watchers.Load())}
}

func (m *Member) phase() game.Phase {
	switch {
	case m.left:
		return game.Away
	case m.id == 0:
		return game.Over
	}
	return game.Running
}

// delay is how long after each tick their viewers look. A crowd that all looked at once would queue for the processor.
func (m *Member) delay() time.Duration {
	const (
		slots     = 64
		perPerson = 50 * time.Microsecond
		most      = 85 * time.Millisecond
	)
	spread := min(most, time.Duration(m.world.people)*perPerson)
	return time.Millisecond + spread*time.Duration(m.arrival%slots)/slots
}

// delayed counts that delay as lag, unless they have asked for no marker.
func (m *Member) delayed(marker game.Marker) game.Marker {
	if marker.Interval > 0 {
		marker.RoundTrip += m.delay()
	}
	return marker
}
