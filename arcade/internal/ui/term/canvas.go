// Package term is one client's terminal: keys in, changed cells out.
package term

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// The largest canvas holds the versus board at three times the size, in 69 KB.
const (
	maxWidth  = 240
	maxHeight = 72
)

// DefaultSize is the window that every screen is laid out for first.
var DefaultSize = Size{80, 24}

// Size is a number of columns and rows.
type Size struct{ Width, Height int }

// Holds reports whether other fits inside s.
func (s Size) Holds(other Size) bool { return s.Width >= other.Width && s.Height >= other.Height }

// Within cuts s down to fit inside other.
func (s Size) Within(other Size) Size {
	return Size{min(s.Width, other.Width), min(s.Height, other.Height)}
}

// Ink is a colour's index in a [Palette], below 64. As a foreground, ink 0 is the palette's text colour.
// As a background, it is the palette's background.
type Ink uint8

// Style is how a cell is coloured.
type Style struct {
	FG, BG        Ink
	Bold, Reverse bool
}

// cell is a character and its style in four bytes: 18 bits of character, six
// for each ink, and one for each attribute.
type cell uint32

const (
	charMask   = 1<<18 - 1
	inkMask    = 1<<6 - 1
	fgShift    = 18
	bgShift    = 24
	boldBit    = 1 << 30
	reverseBit = 1 << 31
)

const blank cell = ' '

func newCell(r rune, s Style) cell {
	c := cell(r)&charMask | cell(s.FG&inkMask)<<fgShift | cell(s.BG&inkMask)<<bgShift
	if s.Bold {
		c |= boldBit
	}
	if s.Reverse {
		c |= reverseBit
	}
	return c
}

func (c cell) char() rune { return rune(c & charMask) }

func (c cell) style() Style {
	return Style{
		FG:      Ink(c >> fgShift & inkMask),
		BG:      Ink(c >> bgShift & inkMask),
		Bold:    c&boldBit != 0,
		Reverse: c&reverseBit != 0,
	}
}

func (c cell) isBlank() bool { return c.char() == ' ' && !c.style().Reverse }

// rightHalf fills the cell that a double-width character spills into.
const rightHalf rune = 0

// Canvas is the frame being drawn. Drawing outside it is ignored.
type Canvas struct {
	Size
	cells []cell
	changes
	clears int
	// focus is the index of the cell that the cursor rests on, or -1.
	focus int
}

// Clear blanks the canvas.
func (c *Canvas) Clear() {
	c.shown()
	fill(c.cells, blank)
	c.clears++
	c.focus = -1
}

// Focus has the cursor rest on a cell until the canvas is cleared. It stays hidden, but a screen reader follows it.
func (c *Canvas) Focus(x, y int) {
	if x >= 0 && x < c.Width && y >= 0 && y < c.Height {
		c.focus = y*c.Width + x
	}
}

func fill(cells []cell, with cell) {
	for i := range cells {
		cells[i] = with
	}
}

// Clears counts calls of Clear. While it stays the same, what was drawn is still there.
func (c *Canvas) Clears() int { return c.clears }

// Set draws a single-width character.
func (c *Canvas) Set(x, y int, r rune, style Style) {
	if x < 0 || x >= c.Width || y < 0 || y >= c.Height {
		return
	}
	// Overwriting half of a double-width character blanks its other half.
	i := y*c.Width + x
	if c.cells[i].char() == rightHalf {
		c.put(i-1, newCell(' ', c.cells[i-1].style()))
	} else if x+1 < c.Width && c.cells[i+1].char() == rightHalf {
		c.put(i+1, newCell(' ', c.cells[i+1].style()))
	}
	c.put(i, newCell(r, style))
}

// Text draws s on one row and returns the column after it. Characters that
// would not show as themselves, escapes among them, are left out.
func (c *Canvas) Text(x, y int, s string, style Style) int {
	for _, r := range s {
		columns := runeWidth(r)
		if columns > 0 && x >= 0 && x+columns <= c.Width && y >= 0 && y < c.Height {
			c.Set(x+columns-1, y, ' ', style)
			c.Set(x, y, r, style)
			if columns == 2 {
				c.put(y*c.Width+x+1, newCell(rightHalf, style))
			}
		}
		x += columns
	}
	return x
}

// Fill repeats a single-width character over a rectangle.
func (c *Canvas) Fill(x, y int, size Size, r rune, style Style) {
	for i := range max(0, size.Width) * max(0, size.Height) {
		c.Set(x+i%size.Width, y+i/size.Width, r, style)
	}
}

// TextWidth returns the number of columns that Text takes for s.
func TextWidth(s string) (columns int) {
	for _, r := range s {
		columns += runeWidth(r)
	}
	return columns
}

func runeWidth(r rune) int {
	if r >= ' ' && r < utf8.RuneSelf-1 {
		return 1
	}
	if !unicode.IsGraphic(r) || unicode.IsMark(r) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}
