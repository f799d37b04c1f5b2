package scene

import (
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/engine"
)

// grid is a board with its frame: the ground, and pieces laid on it anew for
// each frame. Only cells that have a piece, or just had one, are looked at.
type grid struct {
	width, height int // in cells, frame included
	cells         []layers
	laid, lifted  []int16
	// whole means that the ground is new, so every cell must be looked at.
	whole bool
	wipes int
}

// layers are one cell's tiles, which a tick reads together.
type layers struct{ ground, next, drawn tile }

// layGround sizes the grid for a board, and asks for each cell's tile, the frame's too.
func (g *grid) layGround(width, height int, at func(engine.Point) tile) {
	if !g.holds(width, height) {
		*g = grid{width: width + 2, height: height + 2}
		g.cells = make([]layers, g.width*g.height)
	}
	for i := range g.cells {
		ground := at(engine.Point{X: i%g.width - 1, Y: i/g.width - 1})
		g.cells[i].ground, g.cells[i].next = ground, ground
	}
	g.whole = true
}

func (g *grid) holds(width, height int) bool { return g.width == width+2 && g.height == height+2 }

// lift takes the last frame's pieces off.
func (g *grid) lift() {
	for _, i := range g.laid {
		g.cells[i].next = g.cells[i].ground
	}
	g.laid, g.lifted = g.lifted[:0], g.laid
}

func (g *grid) set(p engine.Point, t tile) {
	i := (p.Y+1)*g.width + p.X + 1
	g.cells[i].next, g.laid = t, append(g.laid, int16(i))
}

func (g *grid) at(column, row int) tile {
	if i := row*g.width + column; i < len(g.cells) {
		return g.cells[i].next
	}
	return tile{}
}

func (g *grid) draw(p *term.Painter, at Place) {
	wiped := p.Wipes() != g.wipes
	update := func(i int) {
		if wiped || g.cells[i].next != g.cells[i].drawn {
			g.cells[i].drawn = g.cells[i].next
			at.paint(p, i%g.width, i/g.width, g.at)
		}
	}
	if wiped || g.whole {
		for i := range g.cells {
			update(i)
		}
	}
	g.wipes, g.whole = p.Wipes(), false
	for _, cells := range [...][]int16{g.lifted, g.laid} {
		for _, i := range cells {
			update(int(i))
		}
	}
}
