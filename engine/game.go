package engine

import (
	"slices"
	"time"
)

const (
	// Rules is the version of the rules that new runs are played under. It rises when a mode changes.
	Rules = 2
	// Side is the width and height of the usual solo board, in cells. [Game.Size] gives a run's own.
	Side = 20

	startLength = 3
)

// End says why a run is over. It is empty while the run goes on.
type End string

// The rules bring about the first three ends; the rest cut a run short.
const (
	EndWall       End = "wall"
	EndSelf       End = "self"
	EndWin        End = "win"
	EndQuit       End = "quit"
	EndDisconnect End = "disconnect"
	EndShutdown   End = "shutdown"
)

// Setup is all that decides a run before the first turn. Every seed is valid.
type Setup struct {
	Rules int    `json:"rules"`
	Mode  Mode   `json:"mode"`
	Seed  uint64 `json:"seed,string"`
}

// Game is a solo run.
type Game struct {
	rules *ruleset
	seed  uint64
	rng   rng

	width, height int
	wraps         bool
	walls         *maze // never changes, so clones share it
	dropped       droppedWalls

	snake Snake
	// ahead is where the head is going, for the stages of one tick.
	ahead    Point
	apple    Point
	hasApple bool
	// others are the rest of the apples, in a mode with several.
	others  []Point
	eaten   int
	meals   [8]Meal
	tick    int
	elapsed time.Duration
	end     End
}

// NewGame returns a run at tick 0, with its first apple on the board. It plays any rules version up to [Rules].
func NewGame(setup Setup) (*Game, error) {
	rules, err := setup.ruleset()
	if err != nil {
		return nil, err
	}
	return newGame(rules, setup.Seed), nil
}

func newGame(rules *ruleset, seed uint64) *Game {
	g := &Game{
		rules: rules, seed: seed, rng: newRNG(seed, appleStream),
		width: rules.width, height: rules.height,
		snake: newSnake(Point{rules.width/2 - startLength + 1, rules.height / 2}, Right, startLength),
	}
	g.play(rules.start)
	return g
}

// Step plays one tick. A direction that is not a turn leaves the heading as it
// is. A fatal step counts as a tick and leaves the snake where it was. Once the
// run is over, Step does nothing.
func (g *Game) Step(turn Direction) {
	if g.end != "" {
		return
	}
	g.tick++
	g.elapsed += g.Interval()
	g.ahead = g.snake.steer(turn)
	g.play(g.rules.tick)
}

// Size returns the board's width and height, in cells.
func (g *Game) Size() (width, height int) { return g.width, g.height }

// Wall reports whether p is an inner wall or off the board.
func (g *Game) Wall(p Point) bool {
	return !p.within(g.width, g.height) || g.walls != nil && g.walls.has(p) || g.dropped.has(p)
}

// Walls yields every wall's cell on the board, in reading order.
func (g *Game) Walls(yield func(Point) bool) {
	if g.walls == nil && g.dropped.count == 0 {
		return
	}
	for y := range g.height {
		for x := range g.width {
			if p := (Point{x, y}); g.Wall(p) && !yield(p) {
				return
			}
		}
	}
}

// Wraps reports whether the snake leaves by one edge and returns by the other.
func (g *Game) Wraps() bool { return g.wraps }

// Snake returns the snake, which the next Step moves.
func (g *Game) Snake() *Snake { return &g.snake }

// Apple returns the apple's cell, or that of one of several. A full board has none.
func (g *Game) Apple() (Point, bool) { return g.apple, g.hasApple }

// Apples yields every apple's cell.
func (g *Game) Apples(yield func(Point) bool) {
	if !g.hasApple || !yield(g.apple) {
		return
	}
	for _, apple := range g.others {
		if !yield(apple) {
			return
		}
	}
}

// Score returns the score so far: the number of apples eaten, unless the mode has a scoring of its own.
func (g *Game) Score() int { return g.rules.score(g) }

// Tick returns the number of steps played.
func (g *Game) Tick() int { return g.tick }

// Elapsed returns the game time that those steps took, which leaves out pauses and lag.
func (g *Game) Elapsed() time.Duration { return g.elapsed }

// Meal is an apple that was eaten.
type Meal struct {
	Tick    int
	At      Point
	Heading Direction
}

// Meal returns the latest meal for 0, the one before it for 1, and so on. The last eight are kept.
func (g *Game) Meal(ago int) (Meal, bool) {
	if ago < 0 || ago >= min(g.eaten, len(g.meals)) {
		return Meal{}, false
	}
	return g.meals[(g.eaten-1-ago)%len(g.meals)], true
}

// End returns why the rules ended the run, or "" if they have not.
func (g *Game) End() End { return g.end }

// Interval returns the time until the next tick.
func (g *Game) Interval() time.Duration {
	pace := g.rules.pace
	return max(pace.fastest, pace.first-time.Duration(g.eaten)*pace.speedUp)
}

// Clone returns an independent copy.
func (g *Game) Clone() *Game {
	c := *g
	c.snake = g.snake.clone()
	c.others = slices.Clone(g.others)
	return &c
}
