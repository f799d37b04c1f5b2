package engine

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// The same cases on every run; -rapid.seed=0 explores new ones.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

type script struct {
	Width, Height int
	Food          [][2]int
	Moves         string
	Scores        []int
}

func (s script) check(t rapid.TB) {
	t.Helper()
	game, err := NewSnakeGame(s.Width, s.Height, s.Food)
	if err != nil {
		t.Fatal(err)
	}
	for i, direction := range []Direction(s.Moves) {
		if got, err := game.Move(direction); got != s.Scores[i] || err != nil {
			t.Fatalf("%+v: move %d gave %d, %v", s, i, got, err)
		}
	}
}

func TestReferenceGames(t *testing.T) {
	data, err := os.ReadFile("testdata/snakegame.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	games := 0
	for line := range strings.Lines(string(data)) {
		var s script
		if err := json.Unmarshal([]byte(line), &s); err != nil {
			t.Fatal(err)
		}
		s.check(t)
		games++
	}
	if games != 121 {
		t.Errorf("played %d games, want 121", games)
	}
}

func TestTailRules(t *testing.T) {
	for name, s := range map[string]script{
		"death is final":            {2, 2, nil, "UDR", []int{-1, -1, -1}},
		"reversing at length 2":     {3, 1, [][2]int{{0, 1}}, "RLR", []int{1, 1, 1}},
		"reversing at length 3":     {3, 1, [][2]int{{0, 1}, {0, 2}}, "RRL", []int{1, 2, -1}},
		"following the tail":        {2, 2, [][2]int{{0, 1}, {1, 1}, {1, 0}}, "RDLURD", []int{1, 2, 3, 3, 3, 3}},
		"eating on the tail's cell": {2, 2, [][2]int{{0, 1}, {1, 1}, {1, 0}, {0, 0}}, "RDLU", []int{1, 2, 3, -1}},
	} {
		t.Run(name, func(t *testing.T) { s.check(t) })
	}
}

func TestBadScriptsAreNamed(t *testing.T) {
	for want, s := range map[string]script{
		"width 0":       {Width: 0, Height: 2},
		"width 1000001": {Width: 1_000_001, Height: 2},
		"height -1":     {Width: 2, Height: -1},
		"food [2,0]":    {Width: 3, Height: 2, Food: [][2]int{{0, 2}, {2, 0}}},
		"food [0,-1]":   {Width: 3, Height: 2, Food: [][2]int{{0, -1}}},
	} {
		if _, err := NewSnakeGame(s.Width, s.Height, s.Food); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q named", err, want)
		}
	}
	game, _ := NewSnakeGame(2, 1, [][2]int{{0, 1}})
	if _, err := game.Move('x'); err == nil || !strings.Contains(err.Error(), `"x"`) {
		t.Errorf("got %v, want the direction named", err)
	}
	if score, _ := game.Move(Right); score != 1 {
		t.Errorf("after a bad direction the score is %d, want 1", score)
	}
}

// naiveMove is the rule on a plain slice, head first.
func naiveMove(body []Point, to Point, eats bool) (next []Point, alive bool) {
	if !eats {
		body = body[:len(body)-1]
	}
	return append([]Point{to}, body...), !slices.Contains(body, to)
}

func TestScriptedGameMatchesNaiveModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := script{Width: rapid.IntRange(1, 30).Draw(t, "width"), Height: rapid.IntRange(1, 30).Draw(t, "height")}
		body := []Point{{}}
		for range 300 {
			d := rapid.SampledFrom([]Direction{Down, Right, Up, Left}).Draw(t, "direction")
			to := body[0].Toward(d)
			// Food may go only where the head has not passed since the last piece.
			eats := to.within(s.Width, s.Height) && len(s.Moves) == len(s.Food) && rapid.IntRange(0, 30).Draw(t, "food") < 30
			next, alive := naiveMove(body, to, eats)
			alive = alive && to.within(s.Width, s.Height)
			if !alive && rapid.IntRange(0, 50).Draw(t, "fatal") < 50 {
				continue
			}
			if eats {
				s.Food = append(s.Food, [2]int{to.Y, to.X})
			}
			s.Moves += d.String()
			if !alive {
				s.Scores = append(s.Scores, -1)
				break
			}
			body, s.Scores = next, append(s.Scores, len(s.Food))
		}
		s.check(t)
	})
}

func TestCellSetMatchesMap(t *testing.T) {
	d := newRNG(1, 1)
	var set cellSet
	set.add(Point{})
	model := map[Point]bool{{}: true}
	for range 50_000 {
		p := Point{d.intN(30) * 8, d.intN(30) * 4}
		if set.has(p) != model[p] {
			t.Fatalf("has(%v) = %v", p, !model[p])
		}
		model[p] = !model[p]
		if model[p] {
			set.add(p)
		} else {
			set.remove(p)
		}
	}
}

// circling returns a snake of that length on a 10,000×10,000 board, and a
// closed lap of moves on which it never meets itself.
func circling(tb testing.TB, length int) (*SnakeGame, []Direction) {
	tb.Helper()
	const side, rows = 10_000, 12
	sweep := strings.Repeat("R", side-2) + "D" + strings.Repeat("L", side-2) + "D"
	lap := []Direction("R" + strings.TrimSuffix(strings.Repeat(sweep, rows/2), "D") + "L" + strings.Repeat("U", rows-1))
	food := make([][2]int, length-1)
	var p Point
	for i := range food {
		p = p.Toward(lap[i])
		food[i] = [2]int{p.Y, p.X}
	}
	game, err := NewSnakeGame(side, side, food)
	if err != nil {
		tb.Fatal(err)
	}
	for _, d := range lap {
		_, _ = game.Move(d)
	}
	if game.score != length-1 {
		tb.Fatalf("score %d after a lap, want %d", game.score, length-1)
	}
	return game, lap
}

func TestMovesDoNotAllocate(t *testing.T) {
	for _, length := range []int{10, 100_000} {
		game, lap := circling(t, length)
		// The mean is rounded down, so over several laps an allocation by the runtime itself counts for nothing.
		allocations := testing.AllocsPerRun(10, func() {
			for _, d := range lap {
				_, _ = game.Move(d)
			}
		})
		if allocations != 0 || game.score != length-1 {
			t.Errorf("length %d: %v allocations a lap, score %d", length, allocations, game.score)
		}
	}
}

func BenchmarkMove(b *testing.B) {
	for _, length := range []int{10, 100_000} {
		b.Run(fmt.Sprint("length=", length), func(b *testing.B) {
			game, lap := circling(b, length)
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if i == len(lap) {
					i = 0
				}
				_, _ = game.Move(lap[i])
			}
		})
	}
}

func BenchmarkNewGameOnHugeBoard(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		game, _ := NewSnakeGame(10_000, 10_000, nil)
		runtime.KeepAlive(game)
	}
}
