package engine

import (
	"slices"
	"strings"
)

// Lengths are in cells, and times in ticks.
const (
	// WorldStartLength is a new snake's length, and the least at which a snake can boost.
	WorldStartLength = 5
	safeTicks        = 20
	boostTicks       = 8
	boostCost        = 2

	cellsPerFood = 110
	// Food from dead snakes disappears after rotTicks. Otherwise a crowd would cover the field with it.
	rotTicks = 150
)

// World is a wrapping field that any number of snakes join and leave. The cost of a tick depends on the number
// of snakes, and not on the field's size. The same calls in the same order give the same world.
type World struct {
	field
	rng  rng
	tick int
	// snakes is indexed by ID. An ID that is not in use has a snake of length 0.
	snakes []WorldSnake
	free   []SnakeID
	food   int
	drops  []drop
	claims map[Point]claim
}

// WorldSnake is a snake with what a [World] knows of it.
type WorldSnake struct {
	Snake
	// toGrow is how many cells the snake has yet to grow.
	toGrow                int
	safeUntil, boostUntil int
	turn                  Direction
	to                    Point
}

// Length returns the cells that the snake covers, plus those that it has yet to grow.
func (s *WorldSnake) Length() int { return s.length + s.toGrow }

// drop is food from a dead snake, and the tick at which it disappears.
type drop struct {
	at      Point
	expires int
}

// NewWorld returns an empty world. Each side must be at least 16.
func NewWorld(width, height int, seed uint64) *World {
	w := &World{rng: newRNG(seed, appleStream), snakes: make([]WorldSnake, 1), claims: map[Point]claim{}}
	w.Resize(width, height)
	return w
}

// Tick returns the number of steps played.
func (w *World) Tick() int { return w.tick }

// Snake returns a living snake. The pointer is valid until the next call that changes the world.
func (w *World) Snake(id SnakeID) *WorldSnake { return &w.snakes[id] }

// Join puts a new snake in open space. It returns 0 if there is no room.
func (w *World) Join() SnakeID {
	if len(w.free) == 0 && len(w.snakes) <= MaxWorldSnakes {
		w.free = append(w.free, SnakeID(len(w.snakes)))
		w.snakes = append(w.snakes, WorldSnake{})
	}
	last := len(w.free) - 1
	if last < 0 || !w.place(w.free[last], WorldStartLength) {
		return 0
	}
	id := w.free[last]
	w.free = w.free[:last]
	return id
}

// place tries random spots for a snake, and reports whether it found one. Later tries ask for less clear space.
func (w *World) place(id SnakeID, length int) bool {
	const tries, mostRoom = 256, 4
	for try := range tries {
		room := mostRoom - try*mostRoom/tries
		heading := Direction(headings[w.rng.intN(len(headings))])
		// The tail starts away from the edges, because newSnake does not wrap the body round them.
		tail := Point{startLength + w.rng.intN(w.width-2*startLength), startLength + w.rng.intN(w.height-2*startLength)}
		snake := newSnake(tail, heading, startLength)
		ahead := snake.Head()
		for range room {
			ahead = ahead.Toward(heading)
		}
		if w.clearAround(snake.At(1), room) && w.clearAround(ahead, room) {
			w.snakes[id] = WorldSnake{Snake: snake, toGrow: length - startLength, safeUntil: w.tick + safeTicks}
			w.lay(id)
			return true
		}
	}
	return false
}

func (w *World) clearAround(p Point, room int) bool {
	for y := -room; y <= room; y++ {
		for x := -room; x <= room; x++ {
			if w.At(Point{p.X + x, p.Y + y}).Snake() != 0 {
				return false
			}
		}
	}
	return true
}

func (w *World) safe(id SnakeID) bool { return w.tick < w.snakes[id].safeUntil }

func (w *World) bodyOf(id SnakeID) Cell {
	if w.safe(id) {
		return partOf(id, safeCell)
	}
	return partOf(id, bodyCell)
}

func (w *World) headOf(id SnakeID) Cell {
	return partOf(id, headCell+Cell(strings.IndexByte(headings, byte(w.snakes[id].heading))))
}

func (w *World) put(p Point, c Cell) {
	cell := w.cell(p)
	if cell.Food() {
		w.food--
	}
	*cell = c
	if c.Food() {
		w.food++
	}
}

// lay puts a whole snake on the field.
func (w *World) lay(id SnakeID) {
	s := &w.snakes[id]
	for i := 1; i < s.length; i++ {
		w.put(s.At(i), w.bodyOf(id))
	}
	w.put(s.Head(), w.headOf(id))
}

func (w *World) dropFood(p Point) {
	w.put(p, foodCell)
	w.drops = append(w.drops, drop{p, w.tick + rotTicks})
}

// Remove turns every other segment of a snake into food, and frees its ID.
func (w *World) Remove(id SnakeID) {
	s := &w.snakes[id]
	for i := range s.length {
		w.put(s.At(i), 0)
		// A new snake leaves no food, or joining and leaving would be a way to make it.
		if i%2 == 0 && !w.safe(id) {
			w.dropFood(s.At(i))
		}
	}
	w.freeID(id)
}

func (w *World) freeID(id SnakeID) {
	w.snakes[id] = WorldSnake{}
	w.free = append(w.free, id)
}

// Steer gives a snake its turn for the next tick.
func (w *World) Steer(id SnakeID, turn Direction) { w.snakes[id].turn = turn }

// Boosted returns how many ticks of its boost a snake has left. During a boost it moves twice a tick.
func (w *World) Boosted(id SnakeID) int { return max(0, w.snakes[id].boostUntil-w.tick) }

// Boost speeds a snake up at the cost of length, unless it is too short or already boosted.
func (w *World) Boost(id SnakeID) {
	s := &w.snakes[id]
	if s.Length() < WorldStartLength || w.Boosted(id) > 0 {
		return
	}
	s.boostUntil = w.tick + boostTicks
	for range boostCost {
		if s.toGrow > 0 {
			s.toGrow--
		} else {
			w.put(s.At(s.length-1), 0)
			s.dropTail()
		}
	}
}

// Resize changes the field's size, and keeps every cell that still fits. A snake with any part outside the new field is
// placed afresh, and keeps its length. Resize removes the snakes that it finds no room for, and returns their IDs.
func (w *World) Resize(width, height int) (removed []SnakeID) {
	old := w.field
	w.field = field{width, height, make([]Cell, width*height)}
	w.food = 0
	var outside []SnakeID
	for i, cell := range old.cells {
		if p := (Point{i % old.width, i / old.width}); p.within(width, height) {
			w.put(p, cell)
		} else if id := cell.Snake(); id != 0 && !slices.Contains(outside, id) {
			outside = append(outside, id)
		}
	}
	for _, id := range outside {
		s := &w.snakes[id]
		for i := range s.length {
			if s.At(i).within(width, height) {
				w.put(s.At(i), 0)
			}
		}
		if !w.place(id, s.Length()) {
			w.freeID(id)
			removed = append(removed, id)
		}
	}
	return removed
}
