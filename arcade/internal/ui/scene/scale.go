package scene

import (
	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/engine"
)

// Scale is how much of the screen a cell takes.
type Scale uint8

const (
	// Full is two columns, which makes a square.
	Full Scale = iota
	// Half is half a character: a smaller square, told from others by its colour.
	Half
	// Narrow is one column, for a terminal without half blocks.
	Narrow
	// Double is twice Full, each way.
	Double
	// Triple is three times.
	Triple
)

// Small reports whether a cell is less than the usual square.
func (s Scale) Small() bool { return s == Half || s == Narrow }

// Zoom is how many times the usual square a cell is, and 1 for a small one.
func (s Scale) Zoom() int { return max(1, int(s)-int(Double)+2) }

// Largest returns the greatest scale that fits, or else the compact one.
func Largest(look term.Look, fits func(Scale) bool) Scale {
	for _, scale := range [...]Scale{Triple, Double, Full} {
		if fits(scale) {
			return scale
		}
	}
	return Compact(look)
}

// Compact is the smaller scale that suits a look.
func Compact(look term.Look) Scale {
	if look.HalfBlocks() {
		return Half
	}
	return Narrow
}

// size is the room that so many cells take.
func (s Scale) size(width, height int) term.Size {
	switch s {
	case Full, Double, Triple:
		width, height = 2*width*s.Zoom(), height*s.Zoom()
	case Half:
		height = (height + 1) / 2
	case Narrow:
	}
	return term.Size{Width: width, Height: height}
}

// Room is what a board takes, with its border.
func (s Scale) Room(board game.Board) term.Size {
	border := borderOf(board)
	return s.size(board.Width+2*border, board.Height+2*border)
}

// Cells returns how many fit in some room, and at least one each way.
func (s Scale) Cells(room term.Size) game.Size {
	cell := s.size(1, 1)
	fit := game.Size{Width: room.Width / cell.Width, Height: room.Height / cell.Height}
	if s == Half {
		fit.Height *= 2
	}
	return game.Size{Width: max(1, fit.Width), Height: max(1, fit.Height)}
}

// Place is where a drawing's top left corner goes, and at what scale.
type Place struct {
	X, Y int
	Scale
}

// Cell returns the column and row where a cell starts, on a board that has a border.
func (at Place) Cell(p engine.Point) (x, y int) {
	return at.X + at.size(p.X+1, 0).Width, at.Y + at.size(0, p.Y+2).Height - at.Zoom()
}

// paint draws the characters that hold a cell. Columns and rows count from the
// place itself, and tiles is asked for the row below the last as well.
func (at Place) paint(p *term.Painter, column, row int, tiles func(column, row int) tile) {
	x, y := at.Cell(engine.Point{X: column - 1, Y: row - 1})
	if at.Scale == Half {
		r, style := halves(p.Look(), tiles(column, row&^1), tiles(column, row|1))
		p.Set(x, y, r, style)
		return
	}
	t := tiles(column, row)
	g := &glyphs[t.shape]
	runes, style := &g.colour, term.Style{FG: t.ink, Reverse: g.reverse}
	if p.Look().Plain() {
		runes = &g.plain
	}
	if at.Scale == Narrow {
		p.Set(x, y, runes[2], style)
		return
	}
	if zoom := at.Zoom(); zoom > 1 {
		paintLarge(p, x, y, zoom, t, runes)
		return
	}
	p.Set(x, y, runes[0], style)
	p.Set(x+1, y, runes[1], style)
}

// halves draws two cells as one character. Without half blocks that is only a sketch.
func halves(look term.Look, upper, lower tile) (rune, term.Style) {
	if !look.HalfBlocks() {
		if r, ink := sketch(upper, lower); r != 0 {
			return r, term.Style{FG: ink}
		}
	}
	above, top := upper.pixel()
	below, bottom := lower.pixel()
	switch {
	case top && bottom && above == below:
		return '█', term.Style{FG: above}
	case top && bottom && below == theme.Text: // As a background, that ink would mean the default one.
		return '▄', term.Style{FG: below, BG: above}
	case top && bottom:
		return '▀', term.Style{FG: above, BG: below}
	case top:
		return '▀', term.Style{FG: above}
	case bottom:
		return '▄', term.Style{FG: below}
	}
	return ' ', term.Style{}
}

// sketch picks out what matters most in two cells.
func sketch(upper, lower tile) (rune, term.Ink) {
	switch {
	case upper.shape.isHead() || lower.shape.isHead():
		return '@', theme.Head
	case upper.shape == apple || lower.shape == apple:
		return '*', theme.Apple
	case upper.shape == body && lower.shape == body:
		return '8', upper.ink
	}
	return 0, 0
}
