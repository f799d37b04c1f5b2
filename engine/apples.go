package engine

import "slices"

// The stages in this file are for modes with several apples.

// open reports whether a cell is free and holds no apple.
func (g *Game) open(p Point) bool {
	return g.free(p) && (!g.hasApple || p != g.apple) && !slices.Contains(g.others, p)
}

func (g *Game) addApple(p Point) {
	if g.hasApple {
		g.others = append(g.others, p)
	} else {
		g.apple, g.hasApple = p, true
	}
}

// fillApples adds apples until the board has that many, or no cell is open. If it has none, the run is won.
func (g *Game) fillApples(apples int) {
	if last := len(g.others) - 1; !g.hasApple && last >= 0 {
		g.apple, g.hasApple = g.others[last], true
		g.others = g.others[:last]
	}
	for !g.hasApple || 1+len(g.others) < apples {
		p, found := g.rng.cell(g.width, g.height, g.open)
		if !found {
			break
		}
		g.addApple(p)
	}
	if !g.hasApple {
		g.end = EndWin
	}
}

// pickApple swaps an apple that lies ahead into g.apple, which is the only one that moveSnake can eat.
func pickApple(g *Game) {
	if i := slices.Index(g.others, g.ahead); i >= 0 {
		g.apple, g.others[i] = g.others[i], g.apple
	}
}

// enterPortal sends a head that is about to eat to the other apple. Both are then gone.
func enterPortal(g *Game) {
	if g.ahead == g.apple && len(g.others) > 0 {
		exit := g.others[0]
		g.ahead, g.apple = exit, exit
		g.others = g.others[:0]
	}
}

func pairOfApples(g *Game) { g.fillApples(2) }
