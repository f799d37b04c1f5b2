package engine

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// stir plays a crowded world with joins, turns, boosts, leaves and resizes, and calls check after each tick.
func stir(seed uint64, ticks int, check func(*World)) *World {
	w, random := NewWorld(32, 32, seed), rand.New(rand.NewPCG(seed, 0))
	for range ticks {
		w.Join()
		for id := range w.living {
			switch n := random.IntN(200); {
			case n == 0:
				w.Remove(id)
			case n < 6:
				w.Boost(id)
			case n < 50:
				w.Steer(id, directions[n%4])
			}
		}
		if random.IntN(25) == 0 {
			w.Resize(16+random.IntN(30), 16+random.IntN(30))
		}
		w.Step()
		check(w)
	}
	return w
}

func TestInAWorldNoTwoSnakesShareACell(t *testing.T) {
	for seed := range uint64(20) {
		stir(seed, 300, func(w *World) {
			want, food := map[Point]SnakeID{}, 0
			for id := range w.living {
				for _, p := range bodyOf(&w.snakes[id].Snake) {
					if want[p] != 0 || !p.within(w.Size()) {
						t.Fatalf("seed %d, tick %d: snakes %d and %d are at %v", seed, w.tick, id, want[p], p)
					}
					want[p] = id
				}
			}
			for i, cell := range w.cells {
				if p := (Point{i % w.width, i / w.width}); cell.Snake() != want[p] {
					t.Fatalf("seed %d, tick %d: the field has snake %d at %v, want %d", seed, w.tick, cell.Snake(), p, want[p])
				} else if cell.Food() {
					food++
				}
			}
			if food != w.food {
				t.Fatalf("seed %d: %d food is counted as %d", seed, food, w.food)
			}
		})
	}
}

func TestTheSameInputsGiveTheSameWorld(t *testing.T) {
	play := func(seed uint64) []Cell { return stir(seed, 300, func(*World) {}).cells }
	if !slices.Equal(play(1), play(1)) || slices.Equal(play(1), play(2)) {
		t.Error("the world does not follow from its inputs")
	}
}

// reversed is the same world, had its snakes joined the other way round.
func reversed(w *World) *World {
	r := NewWorld(w.width, w.height, 0)
	r.tick, r.rng, r.drops, r.snakes = w.tick, w.rng, slices.Clone(w.drops), make([]WorldSnake, len(w.snakes))
	for i, cell := range w.cells {
		if cell.Food() {
			r.put(Point{i % w.width, i / w.width}, cell)
		}
	}
	for id := range w.living {
		twin := SnakeID(len(w.snakes)) - id
		r.snakes[twin] = w.snakes[id]
		r.snakes[twin].Snake = w.snakes[id].clone()
		r.lay(twin)
	}
	return r
}

func TestTheOrderOfJoiningDecidesNoCollision(t *testing.T) {
	deaths := 0
	for seed := range uint64(10) {
		stir(seed, 200, func(w *World) {
			one, other := reversed(reversed(w)), reversed(w)
			deaths += len(one.Step())
			other.Step()
			if !slices.Equal(one.cells, reversed(other).cells) {
				t.Fatalf("seed %d, tick %d: the two orders differ", seed, w.tick)
			}
		})
	}
	if deaths < 100 {
		t.Errorf("only %d collisions were tried", deaths)
	}
}

// facing sets two snakes on one row, a gap apart, in a world without food.
func facing(gap int, safe [2]bool) *World {
	w := NewWorld(10, 10, 1) // too small for any food
	w.snakes = append(w.snakes, WorldSnake{Snake: newSnake(Point{0, 5}, Right, 3)},
		WorldSnake{Snake: newSnake(Point{5 + gap, 5}, Left, 3)})
	for i, isSafe := range safe {
		if isSafe {
			w.snakes[i+1].safeUntil = safeTicks
		}
		w.lay(SnakeID(i + 1))
	}
	return w
}

func TestHeadsThatMeetDieUnlessEitherIsNew(t *testing.T) {
	for gap := range 2 {
		w := facing(gap, [2]bool{})
		if deaths := w.Step(); !slices.Equal(deaths, []Death{{1, 2, 3}, {2, 1, 3}}) || w.food == 0 {
			t.Errorf("gap %d: %v died, and left %d food", gap, deaths, w.food)
		}
		w = facing(gap, [2]bool{false, true})
		for range safeTicks {
			if deaths := w.Step(); len(deaths) > 0 || w.Snake(1).Length() != 3 {
				t.Fatalf("gap %d: %v died by a new snake, and one has length %d", gap, deaths, w.Snake(1).Length())
			}
		}
		if len(w.Step()) != 2 {
			t.Errorf("gap %d: a snake stays safe", gap)
		}
	}
}

func TestABoostIsABurstThatCostsLength(t *testing.T) {
	w := NewWorld(100, 100, 1)
	id := w.Join()
	start, heading := w.Snake(id).Head(), w.Snake(id).Heading()
	w.Boost(id)
	w.Boost(id)
	if length := w.Snake(id).Length(); length != WorldStartLength-boostCost {
		t.Errorf("the length is %d", length)
	}
	for range boostTicks + 1 {
		w.Step()
	}
	for range 2*boostTicks + 1 {
		start = w.Wrap(start.Toward(heading))
	}
	if w.Snake(id).Head() != start {
		t.Errorf("the head is at %v, want %v", w.Snake(id).Head(), start)
	}
}

// BenchmarkWorldStep should take the same time for each snake at any size.
func BenchmarkWorldStep(b *testing.B) {
	for _, snakes := range []int{20, 200, 2000} {
		b.Run(fmt.Sprint(snakes), func(b *testing.B) {
			side := int(math.Sqrt(float64(200 * snakes)))
			w, lacking := NewWorld(side, side, 1), snakes
			for b.Loop() {
				for ; lacking > 0; lacking-- {
					w.Join()
				}
				lacking = len(w.Step())
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*snakes), "ns/snake")
		})
	}
}
