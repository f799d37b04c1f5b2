package engine

// SnakeID names a snake of a [World] while it is there, from 1 to [MaxWorldSnakes].
type SnakeID uint16

// MaxWorldSnakes is the largest ID that fits in a [Cell].
const MaxWorldSnakes = 1<<12 - 1

// Cell is what lies on one cell of a [World]: nothing, food, or a part of a snake. The zero Cell is empty.
type Cell uint16

// The low kindBits of a cell hold its kind, and the other bits the ID of its snake.
const (
	foodCell Cell = iota + 1
	bodyCell
	safeCell
	headCell // and the three kinds after it: one for each letter of headings
	kindBits = 4
)

const headings = "UDLR"

func partOf(id SnakeID, kind Cell) Cell { return Cell(id)<<kindBits | kind }

func (c Cell) kind() Cell { return c & (1<<kindBits - 1) }

// Food reports whether the cell holds food.
func (c Cell) Food() bool { return c == foodCell }

// Snake returns the ID of the snake that covers the cell, or 0.
func (c Cell) Snake() SnakeID { return SnakeID(c >> kindBits) }

// Safe reports whether the cell is the body of a new snake, which can neither kill nor die.
func (c Cell) Safe() bool { return c.kind() == safeCell }

// Heading returns the direction of a head, or Straight for any other cell.
func (c Cell) Heading() Direction {
	if c.kind() < headCell {
		return Straight
	}
	return Direction(headings[c.kind()-headCell])
}

// field is a grid that wraps round at its edges.
type field struct {
	width, height int
	cells         []Cell
}

// Size returns the width and height, in cells.
func (f *field) Size() (width, height int) { return f.width, f.height }

// Wrap brings a point onto the field.
func (f *field) Wrap(p Point) Point {
	if p.within(f.width, f.height) {
		return p
	}
	return Point{(p.X%f.width + f.width) % f.width, (p.Y%f.height + f.height) % f.height}
}

func (f *field) cell(p Point) *Cell {
	p = f.Wrap(p)
	return &f.cells[p.Y*f.width+p.X]
}

// At returns what lies on a cell.
func (f *field) At(p Point) Cell { return *f.cell(p) }

// Copy fills window, row by row, with the rectangle of that width whose top left cell is corner.
// The width must not exceed the field's.
func (f *field) Copy(window []Cell, corner Point, width int) {
	for len(window) > 0 {
		corner = f.Wrap(corner)
		row := f.cells[corner.Y*f.width:][:f.width]
		beforeEdge := copy(window[:width], row[corner.X:])
		copy(window[beforeEdge:width], row)
		window = window[width:]
		corner.Y++
	}
}
