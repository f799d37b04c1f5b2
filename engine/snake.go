package engine

import "slices"

// Snake is a body on a board. Only the game that owns it can move it.
type Snake struct {
	ring    []Point // the length is a power of two
	head    int
	length  int
	cells   cellSet
	heading Direction
}

// newSnake lays a straight snake from its tail along its heading.
func newSnake(tail Point, heading Direction, length int) Snake {
	s := Snake{ring: make([]Point, 8), heading: heading}
	for p := tail; s.length < length; p = p.Toward(heading) {
		s.advance(p, true)
	}
	return s
}

// Len returns the number of cells that the snake covers.
func (s *Snake) Len() int { return s.length }

// At returns segment i, where 0 is the head and Len()-1 the tail.
func (s *Snake) At(i int) Point { return s.ring[(s.head-i)&(len(s.ring)-1)] }

// Head returns the head's cell.
func (s *Snake) Head() Point { return s.ring[s.head] }

// Heading returns the direction of the last move.
func (s *Snake) Heading() Direction { return s.heading }

// Covers reports whether any segment lies on p.
func (s *Snake) Covers(p Point) bool { return s.cells.has(p) }

// steer takes d as the heading if it is a turn, and returns the cell ahead.
func (s *Snake) steer(d Direction) Point {
	if d.Crosses(s.heading) {
		s.heading = d
	}
	return s.Head().Toward(s.heading)
}

// blocks reports whether a head arriving on p hits this snake. The tail leaves
// before any head arrives, unless the snake is growing.
func (s *Snake) blocks(p Point, growing bool) bool {
	return s.cells.has(p) && (growing || p != s.At(s.length-1))
}

func (s *Snake) advance(to Point, growing bool) {
	if !growing {
		s.dropTail()
	} else if s.length == len(s.ring) {
		// Two copies end to end leave every segment at its distance from the head.
		s.ring = slices.Concat(s.ring, s.ring)
	}
	s.head = (s.head + 1) & (len(s.ring) - 1)
	s.ring[s.head] = to
	s.length++
	s.cells.add(to)
}

func (s *Snake) dropTail() {
	s.length--
	s.cells.remove(s.At(s.length))
}

func (s *Snake) clone() Snake {
	c := *s
	c.ring = slices.Clone(s.ring)
	c.cells.slots = slices.Clone(s.cells.slots)
	return c
}
