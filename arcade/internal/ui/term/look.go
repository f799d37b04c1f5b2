package term

import (
	"cmp"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Look is the colours and characters that a canvas is painted in.
type Look struct {
	*Palette
	Charset Charset
	// Patterns is set where colour alone may not tell things apart.
	Patterns bool
}

// HalfBlocks reports whether one character can show two pixels, one above the other.
func (l Look) HalfBlocks() bool { return !l.Plain() && l.Charset == Unicode }

// standIns gives an ASCII fallback for every other character that screens may use. All are in
// code page 437 and in WGL4, so the Linux console's fonts and PuTTY's have them.
var standIns = map[rune]rune{
	'─': '-', '│': '|', '┌': '+', '┐': '+', '└': '+', '┘': '+', '▬': '=', '·': '-', '∙': '.',
	'←': '<', '→': '>', '↑': '^', '↓': 'v', '►': '>', '◄': '<', '•': '*', '○': '.', '♦': '*',
	'█': '#', '▀': '"', '▄': '_', '░': ':',
}

// ambiguous reports whether East Asian terminals may draw a character two columns wide.
func ambiguous(r rune) bool {
	return r >= utf8.RuneSelf && width.LookupRune(r).Kind() == width.EastAsianAmbiguous
}

// render returns the cell that the terminal is sent for one on the canvas.
func (l Look) render(c cell) cell {
	r, style := c.char(), c.style()
	if l.Plain() {
		style = Style{}
	}
	switch {
	case r < utf8.RuneSelf && r != rightHalf:
	case r == '█' && !l.Plain(): // a reversed space is one column wide everywhere, and has no gaps in any font
		r, style.Reverse = ' ', true
	case l.Plain() || l.Charset == ASCII:
		r = cmp.Or(standIns[r], '?')
	case l.Charset == Unambiguous && ambiguous(r):
		r = cmp.Or(standIns[r], r)
	}
	return newCell(r, style)
}
