package board

import (
	"cmp"

	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/engine"
)

// MiniSize is the room that DrawMini takes.
var MiniSize = term.Size{Width: engine.Side + 2, Height: (engine.Side + 2) / 2}

// DrawMini draws a scene at a quarter of the size, two cells to a character.
func (s *Solo) DrawMini(p *term.Painter, x, y int, scene Scene) {
	s.lay(scene, true)
	for i := range MiniSize.Width * MiniSize.Height {
		column, row := i%MiniSize.Width, i/MiniSize.Width
		upper, lower := s.grid.next[2*row*s.grid.width+column], s.grid.next[(2*row+1)*s.grid.width+column]
		r, style := halves(upper, lower)
		if p.Palette().Plain() {
			r = cmp.Or(plainMark(upper, lower), r)
		}
		p.Set(x+column, y+row, r, style)
	}
}

func halves(upper, lower tile) (rune, term.Style) {
	switch top, bottom := upper.shape > dot, lower.shape > dot; {
	case top && bottom && upper.ink == lower.ink:
		return '█', term.Style{FG: upper.ink}
	case top && bottom:
		return '▀', term.Style{FG: upper.ink, BG: lower.ink}
	case top:
		return '▀', term.Style{FG: upper.ink}
	case bottom:
		return '▄', term.Style{FG: lower.ink}
	}
	return ' ', term.Style{}
}

// plainMark picks out what matters most in two cells, where there is no colour to do it.
func plainMark(upper, lower tile) rune {
	isHead := func(t tile) bool { return t.shape >= headUp && t.shape <= crashedHead }
	switch {
	case isHead(upper) || isHead(lower):
		return '@'
	case upper.shape == apple || lower.shape == apple:
		return '*'
	case upper.shape == body && lower.shape == body:
		return '8'
	}
	return 0
}
