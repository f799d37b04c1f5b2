package engine

import (
	"slices"
	"strings"
)

// Lengths are in cells, and times in ticks.
const (
	// WorldStartLength is a new snake's, and the least that can pay for a boost.
	WorldStartLength = 5
	safeTicks        = 20
	boostTicks       = 8
	boostCost        = 2

	cellsPerFood = 110
	// What the dead leave rots, or a crowd would bury the field in it.
	rotTicks = 150
)

// World is a wrapping field that any number of snakes join and leave. A tick costs time for each snake, and
// none for the field's size. The same calls in the same order give the same world.
type World struct {
	field
	dice dice
	tick int
	// snakes is indexed by ID. A free place has no length.
	snakes []WorldSnake
	free   []SnakeID
	food   int
	drops  []drop
	claims map[Point]claim
}

// WorldSnake is a snake with what a [World] knows of it.
type WorldSnake struct {
	Snake
	// owed is length that has yet to grow.
	owed                  int
	safeUntil, boostUntil int
	turn                  Direction
	to                    Point
}

// Length includes what it has eaten and has yet to grow.
func (s *WorldSnake) Length() int { return s.length + s.owed }

type drop struct {
	at   Point
	rots int
}

// NewWorld returns an empty one. Each side is at least 16.
func NewWorld(width, height int, seed uint64) *World {
	w := &World{dice: newDice(seed, appleStream), snakes: make([]WorldSnake, 1), claims: map[Point]claim{}}
	w.Resize(width, height)
	return w
}

// Tick returns the number of steps played.
func (w *World) Tick() int { return w.tick }

// Snake returns one that is there, until the next call that changes the world.
func (w *World) Snake(id SnakeID) *WorldSnake { return &w.snakes[id] }

// Join puts a new snake in open space. It returns 0 if there is no room.
func (w *World) Join() SnakeID {
	if len(w.free) == 0 && len(w.snakes) <= MaxWorldSnakes {
		w.free, w.snakes = append(w.free, SnakeID(len(w.snakes))), append(w.snakes, WorldSnake{})
	}
	last := len(w.free) - 1
	if last < 0 || !w.place(w.free[last], WorldStartLength) {
		return 0
	}
	id := w.free[last]
	w.free = w.free[:last]
	return id
}

// place asks for less and less room around the snake, the longer it looks.
func (w *World) place(id SnakeID, length int) bool {
	const tries, mostRoom = 256, 4
	for try := range tries {
		room, heading := mostRoom-try*mostRoom/tries, Direction(headings[w.dice.below(len(headings))])
		// A new snake is laid clear of the edges, since its body is.
		tail := Point{startLength + w.dice.below(w.width-2*startLength), startLength + w.dice.below(w.height-2*startLength)}
		snake := newSnake(tail, heading, startLength)
		ahead := snake.Head()
		for range room {
			ahead = ahead.Toward(heading)
		}
		if w.clearAround(snake.At(1), room) && w.clearAround(ahead, room) {
			w.snakes[id] = WorldSnake{Snake: snake, owed: length - startLength, safeUntil: w.tick + safeTicks}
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
		// Joining and leaving must not be a way to make food.
		w.put(s.At(i), 0)
		if i%2 == 0 && !w.safe(id) {
			w.dropFood(s.At(i))
		}
	}
	*s, w.free = WorldSnake{}, append(w.free, id)
}

// Steer gives a snake its turn for the next tick.
func (w *World) Steer(id SnakeID, turn Direction) { w.snakes[id].turn = turn }

// Boosted is for how many more ticks a snake moves twice.
func (w *World) Boosted(id SnakeID) int { return max(0, w.snakes[id].boostUntil-w.tick) }

// Boost starts a burst at the cost of length, unless the snake is too short, or in one.
func (w *World) Boost(id SnakeID) {
	s := &w.snakes[id]
	if s.Length() < WorldStartLength || w.Boosted(id) > 0 {
		return
	}
	s.boostUntil = w.tick + boostTicks
	for range boostCost {
		if s.owed > 0 {
			s.owed--
		} else {
			w.put(s.At(s.length-1), 0)
			s.shed()
		}
	}
}

// Resize keeps every cell that is on both fields. A snake with any part outside the new one is placed anew, with its
// length. Those that there is no room for are removed, and returned.
func (w *World) Resize(width, height int) (removed []SnakeID) {
	old := w.field
	w.field, w.food = field{width, height, make([]Cell, width*height)}, 0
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
			*s, w.free, removed = WorldSnake{}, append(w.free, id), append(removed, id)
		}
	}
	return removed
}
