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

// raiseMaze builds the seed's inner walls.
func raiseMaze(g *Game) { g.walls = newMaze(g.seed, g.width, g.height) }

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
	g.serve(nthCell(g.dice.below(g.floor()-g.snake.length), g.width, g.height, g.free))
}

// sharedApple draws without looking at the snake, so the sequence is the same
// for everyone. An apple under the snake slides to the next free cell in
// reading order, which leaves the later ones where they were.
func sharedApple(g *Game) {
	drawn, _ := nthCell(g.dice.below(g.floor()), g.width, g.height, func(p Point) bool { return !g.Wall(p) })
	g.serve(g.nextFree(drawn))
}

// winAtGoal comes before the next apple is served.
func winAtGoal(g *Game) {
	if g.eaten == g.rules.goal {
		g.end = EndWin
	}
}

// floor counts the cells that are not wall.
func (g *Game) floor() int {
	if g.walls == nil {
		return g.width*g.height - g.dropped.count
	}
	return g.width*g.height - g.dropped.count - g.walls.count
}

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

// serve puts the next apple down. With no room for one, the run is won.
func (g *Game) serve(apple Point, room bool) {
	g.apple, g.hasApple = apple, room
	if !room {
		g.end = EndWin
	}
}

func (g *Game) free(p Point) bool { return !g.Wall(p) && !g.snake.Covers(p) }

// applesEaten is the usual score.
func applesEaten(g *Game) int { return g.eaten }
