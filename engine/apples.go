package engine

import "slices"

// The stages in this file are for modes with several apples.

// open reports whether a cell is free, and holds no apple.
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

// stock serves apples until there are so many, or no cell is open. With none left, the run is won.
func (g *Game) stock(apples int) {
	if last := len(g.others) - 1; !g.hasApple && last >= 0 {
		g.apple, g.hasApple, g.others = g.others[last], true, g.others[:last]
	}
	for !g.hasApple || 1+len(g.others) < apples {
		p, room := g.dice.cell(g.width, g.height, g.open)
		if !room {
			break
		}
		g.addApple(p)
	}
	if !g.hasApple {
		g.end = EndWin
	}
}

// pickApple makes the apple that lies ahead the one that moveSnake knows of.
func pickApple(g *Game) {
	if i := slices.Index(g.others, g.ahead); i >= 0 {
		g.apple, g.others[i] = g.others[i], g.apple
	}
}

// enterPortal sends a head that is about to eat to the other apple. Both are then gone.
func enterPortal(g *Game) {
	if g.ahead == g.apple && len(g.others) > 0 {
		g.ahead, g.apple, g.others = g.others[0], g.others[0], g.others[:0]
	}
}

func pairOfApples(g *Game) { g.stock(2) }
