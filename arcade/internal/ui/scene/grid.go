package scene

import (
	"slices"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

// grid is a board with its border: the ground, and the pieces that are laid on it anew for each frame.
// Only cells that have a piece, or just had one, are looked at.
type grid struct {
	// width and height are in cells, and include the border on each side.
	width, height, border int
	cells                 []layers
	// laid and lifted index the cells of this frame's pieces, and of the last one's.
	laid, lifted []int16
	// groundIsNew means that every cell must be looked at.
	groundIsNew bool
	// clears is how often the canvas had been cleared at the last drawing.
	clears int
}

// layers are one cell's tiles, which a tick reads together.
type layers struct{ ground, next, drawn tile }

// unknownTile differs from any that is laid.
var unknownTile = tile{shape: ^shape(0)}

// borderOf is how many cells lie around a board on each side.
func borderOf(board game.Board) int {
	if board.Edge == game.Open {
		return 0
	}
	return 1
}

// layGround sizes the grid for a board, and asks for each cell's tile, the border's too.
func (g *grid) layGround(board game.Board, tileAt func(engine.Point) tile) {
	border := borderOf(board)
	width, height := board.Width+2*border, board.Height+2*border
	if width != g.width || height != g.height {
		*g = grid{width: width, height: height, cells: make([]layers, width*height), clears: g.clears}
		for i := range g.cells {
			g.cells[i].drawn = unknownTile
		}
	}
	g.border = border
	for i := range g.cells {
		ground := tileAt(engine.Point{X: i%width - border, Y: i/width - border})
		g.cells[i].ground = ground
		g.cells[i].next = ground
	}
	g.groundIsNew = true
}

// addToGround follows layGround.
func (g *grid) addToGround(cells []engine.Point, t tile) {
	for _, p := range cells {
		g.cells[g.index(p)].ground = t
		g.cells[g.index(p)].next = t
	}
}

// groundHas reports whether all the cells have that shape on the ground.
func (g *grid) groundHas(cells []engine.Point, s shape) bool {
	return !slices.ContainsFunc(cells, func(p engine.Point) bool { return g.cells[g.index(p)].ground.shape != s })
}

// lift takes the last frame's pieces off.
func (g *grid) lift() {
	for _, i := range g.laid {
		g.cells[i].next = g.cells[i].ground
	}
	g.laid, g.lifted = g.lifted[:0], g.laid
}

func (g *grid) index(p engine.Point) int { return (p.Y+g.border)*g.width + p.X + g.border }

func (g *grid) set(p engine.Point, t tile) {
	i := g.index(p)
	g.cells[i].next = t
	g.laid = append(g.laid, int16(i))
}

// invalidate has a piece on that cell painted, even if its tile stays the same.
func (g *grid) invalidate(p engine.Point) { g.cells[g.index(p)].drawn = unknownTile }

func (g *grid) tileOn(p engine.Point) tile { return g.cells[g.index(p)].next }

func (g *grid) isWall(p engine.Point) bool { return g.tileOn(p).shape == wall }

// isClear reports whether so many cells of a row are empty, from start on.
func (g *grid) isClear(start engine.Point, cells int) bool {
	return !slices.ContainsFunc(g.cells[g.index(start):][:cells], func(l layers) bool { return l.next.shape != empty })
}

// at counts from the border's corner. The row below the last is empty.
func (g *grid) at(column, row int) tile {
	if i := row*g.width + column; i < len(g.cells) {
		return g.cells[i].next
	}
	return tile{}
}

// eachChange reports the cells that differ from what was last drawn, and takes them as drawn.
// On a canvas that has been cleared, that is all of them.
func (g *grid) eachChange(cleared bool, paint func(column, row int)) {
	update := func(i int) {
		if cell := &g.cells[i]; cleared || cell.next != cell.drawn {
			cell.drawn = cell.next
			paint(i%g.width, i/g.width)
		}
	}
	if cleared || g.groundIsNew {
		g.groundIsNew = false
		for i := range g.cells {
			update(i)
		}
		return
	}
	for _, i := range g.lifted {
		update(int(i))
	}
	for _, i := range g.laid {
		update(int(i))
	}
}
