package board

import "arcade.example/snake/arcade/internal/term"

var logo = [...]string{
	"##> #  # ### # # ###  ",
	"#   ## # # # # # #    ",
	"### # ## ### ##  ##   ",
	"  # #  # # # # # #    ",
	"### #  # # # # # ### o",
}

// LogoSize is the room that DrawLogo takes.
var LogoSize = term.Size{Width: 2 * len(logo[0]), Height: len(logo)}

// DrawLogo spells the title in snake.
func DrawLogo(p *term.Painter, x, y int) { drawPicture(p, x, y, logo[:]) }

// DrawSample shows a theme on a corner of a board.
func DrawSample(p *term.Painter, x, y int) {
	drawPicture(p, x, y, []string{
		"W    #####         W",
		"W    #   #         W",
		"W ####   ####>  o  W",
		"WWWWWWWWWWWWWWWWWWWW",
	})
}

func drawPicture(p *term.Painter, x, y int, rows []string) {
	for row, line := range rows {
		for column, mark := range line {
			t := tile{body, Body + term.Ink(column*shades/len(line))}
			switch {
			case mark == ' ':
				continue
			case mark == 'o':
				t = tile{apple, Apple}
			case mark == 'W':
				t = tile{wall, Wall}
			case mark == '>' && !p.Palette().Plain(): // there, @@ is kept for a real head
				t = tile{headRight, Head}
			}
			t.draw(p, x+2*column, y+row)
		}
	}
}

// digits are three pixels by five, a row to each three bits, the top row first.
var digits = [10]uint16{0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717}

// DrawNumber draws a number three rows tall. The plain look has no pixels for it.
func DrawNumber(p *term.Painter, x, y int, number string, ink term.Ink) {
	if p.Palette().Plain() {
		return
	}
	pixel := func(digit rune, column, row int) tile {
		if row < 5 && digits[digit-'0']>>(3*(4-row)+2-column)&1 == 1 {
			return tile{body, ink}
		}
		return tile{}
	}
	for i, digit := range number {
		for cell := range 9 {
			r, style := halves(pixel(digit, cell%3, cell/3*2), pixel(digit, cell%3, cell/3*2+1))
			p.Set(x+4*i+cell%3, y+cell/3, r, style)
		}
	}
}
