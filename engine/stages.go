package engine

// stage is one small rule. A mode lists its stages, which are played in order until one ends the run.
// Released runs depend on what a stage does, so a different rule is a new stage.
type stage func(*Game)

func (g *Game) play(stages []stage) {
	for _, stage := range stages {
		stage(g)
		if g.end != "" {
			return
		}
	}
}

// buildMaze builds the seed's inner walls.
func buildMaze(g *Game) { g.walls = newMaze(g.seed, g.width, g.height) }

// openEdges takes the frame away, for crossEdges.
func openEdges(g *Game) { g.wraps = true }

// crossEdges brings a head that is leaving the board in at the other side.
func crossEdges(g *Game) {
	if !g.ahead.within(g.width, g.height) {
		g.ahead = Point{(g.ahead.X + g.width) % g.width, (g.ahead.Y + g.height) % g.height}
	}
}

// moveSnake takes the snake to the cell ahead, where it may crash or eat.
func moveSnake(g *Game) {
	to := g.ahead
	eats := to == g.apple && g.hasApple
	switch {
	case g.Wall(to):
		g.end = EndWall
	case g.snake.blocks(to, eats):
		g.end = EndSelf
	default:
		g.snake.advance(to, eats)
		if eats {
			g.hasApple = false
			g.meals[g.eaten%len(g.meals)] = Meal{g.tick, to, g.snake.heading}
			g.eaten++
			g.play(g.rules.meal)
		}
	}
}

// randomApple puts the apple on any free cell.
func randomApple(g *Game) {
	skip := g.rng.intN(g.floorArea() - g.snake.length)
	g.placeApple(nthCell(skip, g.width, g.height, g.free))
}

// sharedApple draws without looking at the snake, so the sequence is the same
// for everyone. An apple under the snake slides to the next free cell in
// reading order, which leaves the later ones where they were.
func sharedApple(g *Game) {
	drawn, _ := nthCell(g.rng.intN(g.floorArea()), g.width, g.height, func(p Point) bool { return !g.Wall(p) })
	g.placeApple(g.nextFree(drawn))
}

// winAtGoal ends the run at its goal. It must come before the stage that places the next apple.
func winAtGoal(g *Game) {
	if g.eaten == g.rules.goal {
		g.end = EndWin
	}
}

// floorArea counts the cells that are not wall.
func (g *Game) floorArea() int {
	if g.walls == nil {
		return g.width*g.height - g.dropped.count
	}
	return g.width*g.height - g.dropped.count - g.walls.count
}

// nextFree returns the first free cell at or after from, in reading order, wrapping round to the top.
func (g *Game) nextFree(from Point) (Point, bool) {
	area := g.width * g.height
	for offset := range area {
		i := (from.Y*g.width + from.X + offset) % area
		if p := (Point{i % g.width, i / g.width}); g.free(p) {
			return p, true
		}
	}
	return Point{}, false
}

// placeApple puts the next apple down. If no cell was found for it, the run is won.
func (g *Game) placeApple(apple Point, found bool) {
	g.apple, g.hasApple = apple, found
	if !found {
		g.end = EndWin
	}
}

func (g *Game) free(p Point) bool { return !g.Wall(p) && !g.snake.Covers(p) }

// applesEaten is the usual score.
func applesEaten(g *Game) int { return g.eaten }
