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

// boardsOf gives two views of a game with open edges, as a program may not know to use them.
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

// free leaves out the cell behind the head, which a snake just out of a portal does not cover but cannot turn into.
func (b board) free(p engine.Point) bool {
	return !b.Wall(p) && !b.Snake().Covers(p) && p.Toward(b.Snake().Heading()) != b.Snake().Head()
}

// distance ignores whatever is in the way.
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
	var (
		head    = b.Snake().Head()
		taken   = b.next(head, d)
		pocket  = width * height / 3
		steps   = make([]int16, width*height)
		stepsTo = func(p engine.Point) *int16 { return &steps[p.Y*width+p.X] }
		queue   = append(make([]engine.Point, 0, len(steps)), goal)
		least   int16 // steps from the nearest neighbour of the head, once it is found
	)
	*stepsTo(goal) = 1
	for i := 0; i < len(queue); i++ {
		for _, way := range directions {
			if p := b.next(queue[i], way); p == head {
				least = cmp.Or(least, *stepsTo(queue[i]))
			} else if !b.Wall(p) && *stepsTo(p) == 0 && b.free(p) {
				*stepsTo(p), queue = *stepsTo(queue[i])+1, append(queue, p)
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

// share is a step's chance of suiting the nearest apple, if none was seen. Each falls on any free cell.
func (b board) share(d engine.Direction) (chance float64) {
	width, height := b.Size()
	// These count cells by their distance.
	suited, free, further := make([]float64, width+height), make([]float64, width+height), 0.0
	for i := range width * height {
		if p := (engine.Point{X: i % width, Y: i / width}); b.free(p) {
			distance := b.distance(p, b.Snake().Head())
			free[distance]++
			if b.headsFor(p, d) {
				suited[distance]++
			}
			further++
		}
	}
	all, apples := further, float64(len(b.apples()))
	for distance, cells := range free {
		nearestHere := math.Pow(further/all, apples) - math.Pow((further-cells)/all, apples)
		chance, further = chance+nearestHere*suited[distance]/max(cells, 1), further-cells
	}
	return chance
}

// wastes reports whether a step leads neither at an apple nor round what is in the way.
func (b board) wastes(apple engine.Point, d engine.Direction) bool {
	return !b.headsFor(apple, d) && !b.leadsRound(apple, d)
}
