package engine

// Walls yields every wall's cell on the board, in reading order.
func (g *Game) Walls(yield func(Point) bool) {
	if g.walls == nil && g.dropped.count == 0 {
		return
	}
	for y := range g.height {
		for x := range g.width {
			if p := (Point{x, y}); g.Wall(p) && !yield(p) {
				return
			}
		}
	}
}
