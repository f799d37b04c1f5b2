package scene

import (
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
)

var logo = [...]string{
	"##> #  # ### # # ###  ",
	"#   ## # # # # # #    ",
	"### # ## ### ##  ##   ",
	"  # #  # # # # # #    ",
	"### #  # # # # # ### o",
}

// Logo is the room that DrawLogo takes.
func (s Scale) Logo() term.Size { return s.size(len(logo[0]), len(logo)) }

// DrawLogo spells the title in snake.
func DrawLogo(p *term.Painter, at Place) { drawPicture(p, at, logo[:], Skin{}) }

var sample = [...]string{
	"W    #####         W",
	"W    #   #         W",
	"W ####   ####>  o  W",
	"WWWWWWWWWWWWWWWWWWWW",
}

// Sample is the room that DrawSample takes.
func (s Scale) Sample() term.Size { return s.size(len(sample[0]), len(sample)) }

// DrawSample shows a theme and a skin on a corner of a board.
func DrawSample(p *term.Painter, at Place, skin Skin) { drawPicture(p, at, sample[:], skin) }

func drawPicture(p *term.Painter, at Place, rows []string, skin Skin) {
	width := len(rows[0])
	tiles := func(column, row int) tile {
		switch {
		case row == len(rows) || rows[row][column] == ' ':
			return tile{}
		case rows[row][column] == 'o':
			return tile{apple, theme.Apple}
		case rows[row][column] == 'W':
			return tile{wall, theme.Wall}
		case rows[row][column] == '>' && !p.Look().Plain(): // In the plain look, @@ is only for a real head.
			return tile{headRight, theme.Head}
		case skin != Skin{}:
			return tile{body, skin.ink(column - row)}
		}
		return tile{body, theme.Body + term.Ink(column*theme.Shades/width)}
	}
	for i := range width * len(rows) {
		at.paint(p, i%width, i/width, tiles)
	}
}

const (
	digitWidth  = 3
	digitHeight = 5
)

// digits are three pixels by five, a row to each three bits, the top row first.
var digits = [10]uint16{0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717}

func digitHas(digit rune, column, row int) bool {
	return digits[digit-'0']>>(3*(4-row)+2-column)&1 == 1
}

// DrawNumber draws a number three rows tall, in half blocks.
func DrawNumber(p *term.Painter, x, y int, number string, ink term.Ink) {
	for i, digit := range number {
		pixels := func(column, row int) tile {
			if row < digitHeight && digitHas(digit, column, row) {
				return tile{body, ink}
			}
			return tile{}
		}
		for cell := range digitWidth * digitHeight {
			Place{x + i*(digitWidth+1), y, Half}.paint(p, cell%digitWidth, cell/digitWidth, pixels)
		}
	}
}
