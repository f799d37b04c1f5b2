package scene

import "arcade.example/snake/arcade/internal/ui/term"

// sprite is a shape at the double scale, and at the triple.
type sprite [2][]string

// sprites are for shapes that would not read well with their marks repeated.
var sprites = [shapes]sprite{
	dot:         {{"    ", " ∙  "}, {"      ", "  ∙   ", "      "}},
	apple:       {{"/  \\", "\\__/"}, {"/  ' \\", "|    |", "\\____/"}},
	headUp:      {{"O  O", "    "}, {" O  O ", "      ", "      "}},
	headDown:    {{"    ", "O  O"}, {"      ", "      ", " O  O "}},
	headLeft:    {{" O  ", " O  "}, {"  O   ", "-     ", "  O   "}},
	headRight:   {{"  O ", "  O "}, {"   O  ", "     -", "   O  "}},
	crashedHead: {{"X  X", " ~~ "}, {" X  X ", "      ", "  ~~  "}},
	ghostHead:   {{"o  o", "    "}, {"      ", " o  o ", "      "}},
	aim:         {{"/  \\", "\\  /"}, {"/    \\", "      ", "\\    /"}},
	point:       {{" +1 ", "    "}, {"      ", "  +1  ", "      "}},
}

// roundApple takes half blocks, which not every look has.
var roundApple = sprite{{"▄██▄", "▀██▀"}, {" ▄██▄ ", "██████", " ▀██▀ "}}

// paintLarge draws a cell that is several rows tall. Without a sprite, its marks are repeated.
func paintLarge(p *term.Painter, x, y, zoom int, t tile, marks *[3]rune) {
	style, rows := term.Style{FG: t.ink, Reverse: glyphs[t.shape].reverse}, sprites[t.shape][zoom-2]
	if t.shape == apple && p.Look().HalfBlocks() {
		style.Reverse, rows = false, roundApple[zoom-2]
	} else if p.Look().Plain() && t.shape != point {
		rows = nil
	}
	for row := range zoom {
		if rows != nil {
			p.Text(x, y+row, rows[row], style)
			continue
		}
		for column := range 2 * zoom {
			p.Set(x+column, y+row, marks[column%2], style)
		}
	}
}
