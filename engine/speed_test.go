package engine

import "testing"

// circle keeps a new snake in the middle four cells, which no maze touches.
var circle = [...]Direction{Up, Left, Down, Right}

// circlingGame returns a game whose apple is out of the circle's way.
func circlingGame(tb testing.TB, mode Mode) *Game {
	g := newTestGame(tb, mode, 1)
	g.apple = Point{}
	return g
}

func TestTicksDoNotAllocate(t *testing.T) {
	for _, mode := range Modes() {
		// AllocsPerRun plays once to warm up. Four apples fit the body's first ring.
		games := []*Game{newTestGame(t, mode, 1), newTestGame(t, mode, 1)}
		var g *Game
		allocations := testing.AllocsPerRun(1, func() {
			for g, games = games[0], games[1:]; g.eaten < 4 && g.tick < 500 && g.end == ""; {
				g.Step(greedy(g))
				g.Interval()
				g.Score()
			}
		})
		if allocations != 0 || g.eaten == 0 {
			t.Errorf("%s: %v allocations in %d ticks and %d apples", mode, allocations, g.tick, g.eaten)
		}
	}
}

func BenchmarkTick(b *testing.B) {
	for _, mode := range Modes() {
		b.Run(string(mode), func(b *testing.B) {
			g := circlingGame(b, mode)
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				g.Step(circle[i%len(circle)])
			}
			if g.end != "" {
				b.Fatalf("the run ended with %s at tick %d", g.end, g.tick)
			}
		})
	}
}

func BenchmarkScorePinnedRuns(b *testing.B) {
	runs := pinnedRuns(b)
	b.ReportAllocs()
	for b.Loop() {
		for _, run := range runs {
			_, _ = run.Record.Score()
		}
	}
}
