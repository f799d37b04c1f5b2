package botcheck

import (
	"math/rand/v2"
	"slices"

	"arcade.example/snake/engine"
)

// pilot chooses the next step.
type pilot func(*engine.Game, *rand.Rand) engine.Direction

// pathFinder is a family of pilots. A* is not among them, as it differs from a full search only in how it breaks ties.
type pathFinder struct {
	// greedy looks one step ahead, careful keeps out of pockets, and walled never uses open edges.
	greedy, careful, walled bool
	ties                    ties
}

type ties uint8

const (
	straightOn ties = iota
	fixedOrder
	atRandom
)

const cells = engine.Side * engine.Side

func cellOf(p engine.Point) int { return p.Y*engine.Side + p.X }

// spread counts steps from a cell, from 1, until enough says to stop. It also returns how many cells it reached.
func spread(b board, from engine.Point, enough func(p engine.Point, reached int) bool) (steps [cells]int16, n int) {
	var queue [cells]engine.Point
	queue[0], steps[cellOf(from)], n = from, 1, 1
	for i := 0; i < n && !enough(queue[i], n); i++ {
		for _, d := range directions {
			if p := b.next(queue[i], d); !b.Wall(p) && steps[cellOf(p)] == 0 && b.free(p) {
				queue[n], steps[cellOf(p)] = p, steps[cellOf(queue[i])]+1
				n++
			}
		}
	}
	return steps, n
}

func (f pathFinder) steer(g *engine.Game, random *rand.Rand) engine.Direction {
	b, head, length := board{g, g.Wraps() && !f.walled}, g.Snake().Head(), g.Snake().Len()
	apple := slices.MinFunc(slices.Collect(g.Apples), func(p, q engine.Point) int {
		return b.distance(p, head) - b.distance(q, head)
	})
	var steps [cells]int16
	if !f.greedy {
		steps, _ = spread(b, apple, func(p engine.Point, _ int) bool { return b.distance(p, head) == 1 })
	}
	order := directions
	switch f.ties {
	case straightOn:
		i := slices.Index(order[:], g.Snake().Heading())
		order[0], order[i] = order[i], order[0]
	case atRandom:
		random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	}
	best, least := engine.Straight, 4*cells
	for _, d := range order {
		p := b.next(head, d)
		if !b.free(p) {
			continue
		}
		cost := int(steps[cellOf(p)])
		if cost == 0 {
			cost = cells + b.distance(p, apple)
		}
		if f.careful && cost < least {
			if _, room := spread(b, p, func(_ engine.Point, n int) bool { return n > length }); room <= length {
				cost = 3*cells - room
			}
		}
		if cost < least {
			best, least = d, cost
		}
	}
	return best
}

// roomiest takes the way with the longest clear run, which is away from walls and the snake.
func roomiest(g *engine.Game, _ *rand.Rand) engine.Direction {
	b, best, most := board{g, g.Wraps()}, engine.Straight, 0
	for _, d := range directions {
		run := 0
		for p := b.next(g.Snake().Head(), d); b.free(p); p = b.next(p, d) {
			run++
		}
		if run > most {
			best, most = d, run
		}
	}
	return best
}

// coast goes straight on for as long as it can.
func coast(g *engine.Game, random *rand.Rand) engine.Direction {
	if b := (board{g, g.Wraps()}); b.free(b.next(g.Snake().Head(), g.Snake().Heading())) {
		return engine.Straight
	}
	return roomiest(g, random)
}

// guess takes any free way.
func guess(g *engine.Game, random *rand.Rand) engine.Direction {
	if b, d := (board{g, g.Wraps()}), directions[random.IntN(4)]; b.free(b.next(g.Snake().Head(), d)) {
		return d
	}
	return coast(g, random)
}

func fixedCycle(g *engine.Game, _ *rand.Rand) engine.Direction {
	width, height := g.Size()
	switch p := g.Snake().Head(); {
	case p.X == 0 && p.Y > 0:
		return engine.Up
	case p.Y%2 == 0 && p.X < width-1:
		return engine.Right
	case p.Y%2 == 1 && (p.X > 1 || p.Y == height-1):
		return engine.Left
	}
	return engine.Down
}
