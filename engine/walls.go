package engine

// A new wall is more than wallClearance steps from the head, and nowhere in its line.
const wallClearance = 4

// dropWall leaves a wall for every second apple, while there is a place for one.
func dropWall(g *Game) {
	if g.eaten%2 == 1 {
		return
	}
	if p, found := g.rng.cell(g.width, g.height, g.allowsWall); found {
		g.dropped.add(p)
	}
}

// allowsWall reports whether a new wall may go on p. No wall may touch another or the frame, even diagonally,
// so that no cell is cut off and none is a dead end.
func (g *Game) allowsWall(p Point) bool {
	head := g.snake.Head()
	dx, dy := max(p.X-head.X, head.X-p.X), max(p.Y-head.Y, head.Y-p.Y)
	inLine := dy == 0
	if g.snake.heading.vertical() {
		inLine = dx == 0
	}
	if inLine || dx+dy <= wallClearance || !g.free(p) {
		return false
	}
	for i := range 9 {
		if g.Wall(Point{p.X - 1 + i%3, p.Y - 1 + i/3}) {
			return false
		}
	}
	return true
}

// droppedWalls holds the walls that were added during a run, as a bit for each cell of a board of [Side] by [Side].
type droppedWalls struct {
	rows   [Side]uint32
	count  int
	latest Point
}

func (w *droppedWalls) has(p Point) bool { return w.count > 0 && w.rows[p.Y]>>p.X&1 == 1 }

func (w *droppedWalls) add(p Point) {
	w.rows[p.Y] |= 1 << p.X
	w.count++
	w.latest = p
}
