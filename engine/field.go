package engine

// SnakeID names a snake of a [World] while it is there, from 1 to [MaxWorldSnakes].
type SnakeID uint16

// MaxWorldSnakes is what a [Cell] has room to name.
const MaxWorldSnakes = 1<<12 - 1

// Cell is what lies on one cell of a [World]: nothing, food, or a part of a snake. The zero Cell is empty.
type Cell uint16

// The low bits of a cell say what it is, and the rest whose.
const (
	foodCell Cell = iota + 1
	bodyCell
	safeCell
	headCell // the first of one for each heading
	kindBits = 4
)

const headings = "UDLR"

func partOf(id SnakeID, kind Cell) Cell { return Cell(id)<<kindBits | kind }

func (c Cell) kind() Cell { return c & (1<<kindBits - 1) }

// Food reports whether the cell holds some.
func (c Cell) Food() bool { return c == foodCell }

// Snake is 0 unless one covers the cell.
func (c Cell) Snake() SnakeID { return SnakeID(c >> kindBits) }

// Safe is true of the body of a snake that is new.
func (c Cell) Safe() bool { return c.kind() == safeCell }

// Heading is Straight unless the cell is a head.
func (c Cell) Heading() Direction {
	if c.kind() < headCell {
		return Straight
	}
	return Direction(headings[c.kind()-headCell])
}

// field is a grid without edges.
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

// Copy fills a window, which is no wider than the field, with the rows from a corner on.
func (f *field) Copy(window []Cell, corner Point, width int) {
	for ; len(window) > 0; window, corner.Y = window[width:], corner.Y+1 {
		corner = f.Wrap(corner)
		row := f.cells[corner.Y*f.width:][:f.width]
		copy(window[copy(window[:width], row[corner.X:]):width], row)
	}
}
