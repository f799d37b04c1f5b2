package engine

import (
	"slices"
	"testing"
	"time"
)

// reach counts the cells that are not wall and can be reached from the head.
func reach(g *Game) int {
	seen := map[Point]bool{g.snake.Head(): true}
	for queue := []Point{g.snake.Head()}; len(queue) > 0; queue = queue[1:] {
		for _, d := range directions {
			if p := queue[0].Toward(d); !g.Wall(p) && !seen[p] {
				seen[p], queue = true, append(queue, p)
			}
		}
	}
	return len(seen)
}

func TestWallsComeWithEverySecondAppleAndTrapNobody(t *testing.T) {
	for seed := range uint64(60) {
		g := newTestGame(t, "walls", seed)
		for g.end == "" && g.tick < 1500 {
			before := g.Clone()
			g.Step(greedy(g))
			if g.dropped == before.dropped {
				continue
			}
			if g.dropped.count != g.eaten/2 || reach(g) != g.floorArea() || before.floorArea() != g.floorArea()+1 {
				t.Fatalf("seed %d: %d walls at %d apples, and %d cells in reach", seed, g.dropped.count, g.eaten, reach(g))
			}
			for p := g.snake.Head(); p.within(Side, Side); p = p.Toward(g.snake.heading) {
				if p == g.dropped.latest {
					t.Fatalf("seed %d: a wall came at %v, ahead of the head", seed, p)
				}
			}
		}
	}
}

func TestWallsStopWhenNoneFitsAndNeverCutACellOff(t *testing.T) {
	g := newTestGame(t, "walls", 1)
	for range Side * Side {
		dropWall(g)
	}
	if g.dropped.count < 40 || reach(g) != g.floorArea() {
		t.Errorf("%d walls leave %d of %d cells in reach", g.dropped.count, reach(g), g.floorArea())
	}
}

func TestASprintIsWonAtItsGoalAndTimedByItsTicks(t *testing.T) {
	g := newTestGame(t, "sprint", 1)
	r := record(g, Setup{Rules, "sprint", 1}, MaxTicks, alongCycle)
	if r.End != EndWin || g.Score() != 25 || g.Elapsed() != time.Duration(r.LastTick)*140*time.Millisecond {
		t.Errorf("%s with %d after %v and %d ticks", r.End, g.Score(), g.Elapsed(), r.LastTick)
	}
}

func TestPracticeFollowsItsChoices(t *testing.T) {
	g := Practice{Interval: time.Hour, Width: 10, Height: 12, Apples: 5}.NewGame(1)
	if len(slices.Collect(g.Apples)) != 5 || g.Interval() != 400*time.Millisecond {
		t.Errorf("%v, at %v a tick", slices.Collect(g.Apples), g.Interval())
	}
	if r := record(g, Setup{}, MaxTicks, alongCycle); r.End != EndWin || g.snake.Len() != 10*12 {
		t.Errorf("ended with %s at length %d", r.End, g.snake.Len())
	}
}

func TestASafeSnakeNeverDiesAndIsNeverStuck(t *testing.T) {
	for seed := range uint64(20) {
		g, still := Practice{Apples: 10, Safe: true}.NewGame(seed), 0
		for range 3000 {
			head := g.snake.Head()
			way := slices.IndexFunc(directions, func(d Direction) bool {
				return g.free(head.Toward(d)) && (d == g.snake.heading || d.Crosses(g.snake.heading))
			})
			if way < 0 { // a turn into the body brings the way behind it within one more
				way = slices.IndexFunc(directions, func(d Direction) bool { return d.Crosses(g.snake.heading) })
			}
			g.Step(directions[way])
			if g.snake.Head() != head || g.end == EndWin {
				still = 0
				continue
			}
			still++
			if still > 100 || g.end != "" {
				t.Fatalf("seed %d: still for %d ticks, and ended by %q", seed, still, g.end)
			}
		}
	}
}

func TestARaceServesTheRunsApplesWhicheverWayTheSnakeGoes(t *testing.T) {
	for _, mode := range Modes() {
		g, setup := newTestGame(t, mode, 3), Setup{Rules, mode, 3}
		served := map[int][]Point{}
		r := record(g, setup, 250, func(g *Game) Direction {
			served[g.eaten] = slices.Collect(g.Apples)
			return greedy(g)
		})
		same, _ := NewRace(r)
		replay, _ := same.Replay(r)
		replay.Seek(r.LastTick)
		if !slices.Equal(bodyOf(&replay.game.snake), bodyOf(&g.snake)) ||
			replay.game.floorArea() != g.floorArea() {
			t.Errorf("%s: the same turns end elsewhere in a race", mode)
		}
		race, _ := NewRace(r)
		for race.Step(Down); race.end == "" && race.eaten < g.eaten && race.tick < 1000; {
			eaten := race.eaten
			race.Step(greedy(race))
			for _, apple := range served[race.eaten] {
				if race.eaten > eaten && race.free(apple) && !slices.Contains(slices.Collect(race.Apples), apple) {
					t.Fatalf("%s: apple %d is not at %v", mode, race.eaten+1, apple)
				}
			}
		}
	}
}
