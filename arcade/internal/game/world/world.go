package world

import (
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

// world has a clock of its own. Viewers copy what they see under the read lock, and it never waits for one.
type world struct {
	onPanic func(any)

	mu     sync.RWMutex
	field  *engine.World
	random *rand.Rand
	// members is indexed by the ID of their snake, and has nil for a free one.
	members []*Member
	// people changes only under the lock of Worlds too, so Worlds can read it. arrivals counts all who have joined.
	people, bots, arrivals int
	standings              *game.Standings
	// crowdChanged is set when a person has come, died or gone since the standings were made.
	crowdChanged  bool
	tickedAt, due time.Time
	timer         *time.Timer

	// ticked is the field's tick, for those without the lock.
	ticked atomic.Int64
	// respawning members wait for the next tick. If each took the write lock instead, every viewer would queue behind
	// it, and the tick behind the viewers.
	respawning struct {
		sync.Mutex
		members []*Member
	}
}

func newWorld(random *rand.Rand, onPanic func(any)) *world {
	now := time.Now()
	w := &world{onPanic: onPanic, random: random, tickedAt: now, due: now.Add(Interval)}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.clear()
	w.timer = time.AfterFunc(Interval, w.onTimer)
	return w
}

func (w *world) clear() {
	for _, m := range w.members {
		if m != nil {
			m.id = 0
		}
	}
	w.field = engine.NewWorld(leastSide, leastSide, w.random.Uint64())
	w.members = nil
	w.bots = 0
}

func (w *world) admit(m *Member) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.people++
	w.arrivals++
	m.arrival = w.arrivals
	w.grow()
	w.spawn(m)
	if w.people == 1 {
		w.fillWithBots()
		w.rank()
	}
}

func (w *world) dismiss(m *Member) (empty bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	m.left = true
	if m.id != 0 {
		w.remove(m)
	}
	w.people--
	w.crowdChanged = true
	if w.people == 0 {
		w.timer.Stop()
	}
	return w.people == 0
}

// spawn reports whether there was room.
func (w *world) spawn(m *Member) bool {
	m.id = w.field.Join()
	if m.id == 0 {
		return false
	}
	for len(w.members) <= int(m.id) {
		w.members = append(w.members, nil)
	}
	w.members[m.id] = m
	if m.bot {
		name := botName(m.id)
		m.name = func() string { return name }
	} else {
		w.crowdChanged = true
	}
	m.shownName = m.name()
	m.turns = nil
	m.boosts = false
	m.killer = nil
	m.rank = w.people + w.bots
	m.follow(w.field.Snake(m.id))
	return true
}

func (w *world) remove(m *Member) {
	w.field.Remove(m.id)
	w.release(m)
}

func (w *world) release(m *Member) {
	w.members[m.id] = nil
	m.id = 0
	if m.bot {
		w.bots--
	} else {
		w.crowdChanged = true
	}
}

func (w *world) onTimer() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.people == 0 {
		return
	}
	defer func() {
		if cause := recover(); cause != nil {
			w.onPanic(cause)
			w.clear()
		}
	}()
	w.tickedAt = time.Now()
	w.due = game.NextTick(w.due, w.tickedAt, Interval)
	w.timer.Reset(w.due.Sub(w.tickedAt))
	w.tick()
	w.ticked.Store(int64(w.field.Tick()))
}

func (w *world) respawn() {
	w.respawning.Lock()
	defer w.respawning.Unlock()
	for _, m := range w.respawning.members {
		if m.id == 0 && !m.left {
			w.spawn(m)
		}
	}
	w.respawning.members = nil
}

func (w *world) living(yield func(*Member) bool) {
	for _, m := range w.members {
		if m != nil && !yield(m) {
			return
		}
	}
}

func (w *world) tick() {
	next := w.field.Tick() + 1
	for m := range w.living {
		if m.bot {
			w.field.Steer(m.id, botTurn(w.field, m.id, w.random))
			continue
		}
		w.field.Steer(m.id, m.turns.At(next))
		if m.boosts {
			w.field.Boost(m.id)
		}
		m.boosts = false
		if len(m.turns) > 0 && m.turns[len(m.turns)-1].Tick <= next {
			m.turns = m.turns[:0]
		}
	}
	deaths := w.field.Step()
	for _, death := range deaths { // A killer may have died too, so none is released yet.
		w.members[death.Snake].killer = w.members[death.Killer]
	}
	for _, death := range deaths {
		w.release(w.members[death.Snake])
	}
	for m := range w.living {
		m.follow(w.field.Snake(m.id))
	}
	if next%shrinkTicks == 0 {
		w.shrink()
	}
	w.respawn()
	w.fillWithBots()
	// Every viewer redraws for new standings, so only a small crowd gets them at each coming and going.
	if next%rankTicks == 0 || w.crowdChanged && w.people <= topRows {
		w.rank()
	}
}
