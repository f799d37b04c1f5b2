package engine

// A new wall is more than wallClearance steps from the head, and nowhere in its line.
const wallClearance = 4

// dropWall leaves a wall for every second apple, while there is a place for one.
func dropWall(g *Game) {
	if g.eaten%2 == 1 {
		return
	}
	if p, room := g.dice.cell(g.width, g.height, g.takesWall); room {
		g.dropped.add(p)
	}
}

// takesWall lets no wall touch another or the frame, even diagonally. So no cell is cut off, and none is a dead end.
func (g *Game) takesWall(p Point) bool {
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

// droppedWalls are those that came during a run, on a board of the usual size: a bit for each cell.
type droppedWalls struct {
	rows   [Side]uint32
	count  int
	latest Point
}

func (w *droppedWalls) has(p Point) bool { return w.count > 0 && w.rows[p.Y]>>p.X&1 == 1 }

func (w *droppedWalls) add(p Point) {
	w.rows[p.Y] |= 1 << p.X
	w.count, w.latest = w.count+1, p
}
