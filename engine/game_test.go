package engine

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

var directions = []Direction{Up, Down, Left, Right}

func newTestGame(t rapid.TB, mode Mode, seed uint64) *Game {
	t.Helper()
	g, err := NewGame(Setup{Rules, mode, seed})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// greedy heads for the apple and avoids the obvious.
func greedy(g *Game) Direction {
	best, nearest := Straight, 1<<30
	for _, d := range directions {
		p := g.snake.Head().Toward(d)
		dx, dy := p.X-g.apple.X, p.Y-g.apple.Y
		if distance := dx*dx + dy*dy; g.free(p) && distance < nearest {
			best, nearest = d, distance
		}
	}
	return best
}

// alongCycle visits every cell: rows in turn, and back up the first column.
func alongCycle(g *Game) Direction {
	switch p := g.snake.Head(); {
	case p.X == 0 && p.Y > 0:
		return Up
	case p.Y%2 == 0 && p.X < g.width-1:
		return Right
	case p.Y%2 == 1 && (p.X > 1 || p.Y == g.height-1):
		return Left
	}
	return Down
}

func record(g *Game, setup Setup, ticks int, pilot func(*Game) Direction) Record {
	r := Record{Setup: setup, End: EndQuit}
	for g.end == "" && g.tick < ticks {
		d := pilot(g)
		if d.Crosses(g.snake.heading) {
			r.Turns = append(r.Turns, Turn{g.tick + 1, d})
		}
		g.Step(d)
	}
	r.LastTick = g.tick
	if g.end != "" {
		r.End = g.end
	}
	return r
}

func bodyOf(s *Snake) []Point {
	body := make([]Point, s.Len())
	for i := range body {
		body[i] = s.At(i)
	}
	return body
}

func TestClassicStart(t *testing.T) {
	g := newTestGame(t, Classic, 0)
	if want := []Point{{10, 10}, {9, 10}, {8, 10}}; !slices.Equal(bodyOf(&g.snake), want) {
		t.Errorf("body %v, want %v", bodyOf(&g.snake), want)
	}
	g.Step(Left)
	if g.snake.Head() != (Point{11, 10}) || g.Interval() != 200*time.Millisecond {
		t.Errorf("after Left the head is at %v and a tick takes %v", g.snake.Head(), g.Interval())
	}
}

func TestGameMatchesNaiveModelAndItsReplay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		setup := Setup{Rules, rapid.SampledFrom(Modes()).Draw(t, "mode"), rapid.Uint64().Draw(t, "seed")}
		g := newTestGame(t, setup.Mode, setup.Seed)
		body, heading, end := bodyOf(&g.snake), Right, EndQuit
		r := record(g, setup, 600, func(g *Game) Direction {
			if !slices.Equal(bodyOf(&g.snake), body) || slices.Contains(body, g.apple) || g.Wall(g.apple) {
				t.Fatalf("tick %d: body %v and apple %v, model %v", g.tick, bodyOf(&g.snake), g.apple, body)
			}
			d := greedy(g)
			if rapid.IntRange(0, 20).Draw(t, "slip") == 20 {
				d = rapid.SampledFrom(directions).Draw(t, "direction")
			}
			if d.Crosses(heading) {
				heading = d
			}
			to := body[0].Toward(heading)
			if width, height := g.Size(); setup.Mode == "wrap" {
				to = Point{(to.X + width) % width, (to.Y + height) % height}
			}
			apples := slices.Collect(g.Apples)
			eaten := slices.Index(apples, to)
			if eaten >= 0 && setup.Mode == "portal" {
				to = apples[1-eaten]
			}
			switch next, alive := naiveMove(body, to, eaten >= 0); {
			case g.Wall(to):
				end = EndWall
			case !alive:
				end = EndSelf
			default:
				body = next
				if len(body)-3 == setup.Mode.Goal() && eaten >= 0 {
					end = EndWin
				}
			}
			return d
		})
		if score, err := r.Score(); err != nil || score != g.Score() || g.eaten != len(body)-3 || r.End != end {
			t.Fatalf("replay gave %d, %s, %v; the model %d, %s", score, r.End, err, len(body)-3, end)
		}
	})
}

func TestFullBoardWins(t *testing.T) {
	g := newTestGame(t, Classic, 7)
	r := record(g, Setup{Rules, Classic, 7}, MaxTicks, alongCycle)
	if _, shown := g.Apple(); shown || r.End != EndWin || g.Score() != Side*Side-3 {
		t.Errorf("ended with %s at %d, apple shown: %v", r.End, g.Score(), shown)
	}
}

func TestApplesAreUniform(t *testing.T) {
	const free, each = Side*Side - 3, 40
	counts := map[Point]float64{}
	for seed := range uint64(free * each) {
		counts[newTestGame(t, Classic, seed).apple]++
	}
	chiSquare := 0.0
	for _, n := range counts {
		chiSquare += (n - each) * (n - each) / each
	}
	// With 396 degrees of freedom, 490 is passed one time in a thousand.
	if len(counts) != free || chiSquare > 490 {
		t.Errorf("%d cells got an apple, χ² = %.0f", len(counts), chiSquare)
	}
}

func TestTurboSpeedsUpToItsLimit(t *testing.T) {
	g := newTestGame(t, "turbo", 1)
	for _, want := range []struct{ score, ms int }{{0, 140}, {1, 138}, {35, 70}, {50, 70}} {
		for g.Score() < want.score {
			g.Step(alongCycle(g))
		}
		if got := g.Interval().Milliseconds(); got != int64(want.ms) {
			t.Errorf("at %d apples a tick takes %d ms, want %d", want.score, got, want.ms)
		}
	}
}

func TestMazesAreConnectedWithoutDeadEnds(t *testing.T) {
	for seed := range uint64(1000) {
		checkMaze(t, newTestGame(t, "daily", seed), 20)
	}
}

func checkMaze(t *testing.T, g *Game, leastWalls int) {
	t.Helper()
	seen := map[Point]bool{g.snake.Head(): true}
	for queue := []Point{g.snake.Head()}; len(queue) > 0; queue = queue[1:] {
		exits := 0
		for _, d := range directions {
			if p := queue[0].Toward(d); !g.Wall(p) {
				exits++
				if !seen[p] {
					seen[p], queue = true, append(queue, p)
				}
			}
		}
		if exits < 2 {
			t.Fatalf("seed %d: %v is a dead end", g.seed, queue[0])
		}
	}
	walls := 0
	for i := range g.width * g.height {
		if g.Wall(Point{i % g.width, i / g.width}) {
			walls++
		}
	}
	if walls < leastWalls || len(seen)+walls != g.width*g.height || len(seen) != g.floorArea() {
		t.Fatalf("seed %d: %d walls and %d reachable cells", g.seed, walls, len(seen))
	}
}

func TestDailyApplesIgnoreTheSnake(t *testing.T) {
	open, blocked := newTestGame(t, "daily", 3), newTestGame(t, "daily", 3)
	sharedApple(open)
	blocked.snake = newSnake(open.apple, Right, 1)
	sharedApple(blocked)
	if blocked.apple == open.apple || !blocked.free(blocked.apple) {
		t.Fatalf("the apple under the snake at %v went to %v", open.apple, blocked.apple)
	}
	blocked.snake = open.snake.clone()
	for i := range 50 {
		sharedApple(open)
		sharedApple(blocked)
		if blocked.apple != open.apple {
			t.Fatalf("apple %d after it is at %v, want %v", i, blocked.apple, open.apple)
		}
	}
}

func TestImpossibleRecordsAreRefused(t *testing.T) {
	setup := Setup{Rules, Classic, 1}
	for want, r := range map[string]Record{
		"is unknown":        {Setup: Setup{Rules + 1, Classic, 1}},
		"rules version 0":   {Setup: Setup{0, Classic, 1}},
		`no mode "chess"`:   {Setup: Setup{Rules, "chess", 1}},
		"the limits are":    {Setup: setup, LastTick: MaxTicks + 1},
		"out of order":      {Setup: setup, LastTick: 5, Turns: []Turn{{2, Up}, {2, Left}}},
		"is no turn":        {Setup: setup, LastTick: 5, Turns: []Turn{{2, Left}}},
		"still going":       {Setup: setup, LastTick: 5, End: EndWall},
		`"wall" at tick 10`: {Setup: setup, LastTick: 50, End: EndQuit},
	} {
		if _, err := r.Score(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSeekingBackGivesTheSameState(t *testing.T) {
	setup := Setup{Rules, Classic, 5}
	replay, err := NewReplay(record(newTestGame(t, Classic, 5), setup, 200, greedy))
	if err != nil {
		t.Fatal(err)
	}
	replay.Seek(80)
	want := bodyOf(replay.Game().Snake())
	replay.Seek(150)
	replay.Seek(80)
	if !slices.Equal(bodyOf(replay.Game().Snake()), want) {
		t.Error("tick 80 differs the second time")
	}
}
