package botcheck

import (
	"cmp"
	"math"
	"slices"

	"arcade.example/snake/engine"
)

var directions = [...]engine.Direction{engine.Up, engine.Down, engine.Left, engine.Right}

// board is a game as a path-finder may see it.
type board struct {
	*engine.Game
	wraps bool
}

// boardsOf returns the ways that a program may see a game. If the edges wrap, a program may or may not use them.
func boardsOf(game *engine.Game) []board {
	if game.Wraps() {
		return []board{{game, true}, {game, false}}
	}
	return []board{{game, false}}
}

func (b board) next(p engine.Point, d engine.Direction) engine.Point {
	p = p.Toward(d)
	if width, height := b.Size(); b.wraps {
		return engine.Point{X: (p.X + width) % width, Y: (p.Y + height) % height}
	}
	return p
}

// free reports whether the head may enter a cell. The cell behind the head never is: just after a portal the snake
// does not cover that cell, but still cannot reverse into it.
func (b board) free(p engine.Point) bool {
	return !b.Wall(p) && !b.Snake().Covers(p) && p.Toward(b.Snake().Heading()) != b.Snake().Head()
}

// distance returns the number of steps between two cells, ignoring obstacles.
func (b board) distance(p, q engine.Point) int {
	x, y := max(p.X-q.X, q.X-p.X), max(p.Y-q.Y, q.Y-p.Y)
	if width, height := b.Size(); b.wraps {
		return min(x, width-x) + min(y, height-y)
	}
	return x + y
}

// headsFor reports whether a step brings the head nearer to a cell, or no free step would.
func (b board) headsFor(goal engine.Point, d engine.Direction) bool {
	head := b.Snake().Head()
	nearer := func(d engine.Direction) bool { return b.distance(b.next(head, d), goal) < b.distance(head, goal) }
	if nearer(d) {
		return true
	}
	for _, other := range directions {
		if nearer(other) && b.free(b.next(head, other)) {
			return false
		}
	}
	return true
}

// leadsRound reports whether a step begins a shortest path to a cell, round the walls and the snake.
// Any step does if the cell is out of reach, or in a pocket that a careful player would keep out of.
func (b board) leadsRound(goal engine.Point, d engine.Direction) bool {
	width, height := b.Size()
	head := b.Snake().Head()
	taken := b.next(head, d)
	pocket := width * height / 3 // an area of this many cells or fewer is a pocket

	// This is a breadth-first search from the goal, which counts as 1. A cell that has not been reached has 0.
	steps := make([]int16, width*height)
	stepsTo := func(p engine.Point) *int16 { return &steps[p.Y*width+p.X] }
	queue := append(make([]engine.Point, 0, len(steps)), goal)
	var least int16 // the count of the head's nearest neighbour, once that is found
	*stepsTo(goal) = 1
	for i := 0; i < len(queue); i++ {
		for _, way := range directions {
			if p := b.next(queue[i], way); p == head {
				least = cmp.Or(least, *stepsTo(queue[i]))
			} else if !b.Wall(p) && *stepsTo(p) == 0 && b.free(p) {
				*stepsTo(p) = *stepsTo(queue[i]) + 1
				queue = append(queue, p)
			}
		}
		if least > 0 && len(queue) > pocket {
			return !b.Wall(taken) && *stepsTo(taken) == least
		}
	}
	return true
}

func (b board) apples() []engine.Point { return slices.Collect(b.Apples) }

func (b board) nearestApple() engine.Point {
	head := b.Snake().Head()
	return slices.MinFunc(b.apples(), func(p, q engine.Point) int { return b.distance(p, head) - b.distance(q, head) })
}

// blindChance returns the probability that a step heads for the nearest apple, for a player who has seen no apple.
// Every free cell is as likely to hold each apple.
func (b board) blindChance(d engine.Direction) (chance float64) {
	width, height := b.Size()
	// By distance from the head, free counts the free cells, and suited those that the step heads for.
	free := make([]float64, width+height)
	suited := make([]float64, width+height)
	all := 0.0
	for i := range width * height {
		if p := (engine.Point{X: i % width, Y: i / width}); b.free(p) {
			distance := b.distance(p, b.Snake().Head())
			free[distance]++
			if b.headsFor(p, d) {
				suited[distance]++
			}
			all++
		}
	}
	apples := float64(len(b.apples()))
	further := all // the free cells at this distance or more
	for distance, cells := range free {
		nearestHere := math.Pow(further/all, apples) - math.Pow((further-cells)/all, apples)
		chance += nearestHere * suited[distance] / max(cells, 1)
		further -= cells
	}
	return chance
}

// wastes reports whether a step leads neither at an apple nor round what is in the way.
func (b board) wastes(apple engine.Point, d engine.Direction) bool {
	return !b.headsFor(apple, d) && !b.leadsRound(apple, d)
}
