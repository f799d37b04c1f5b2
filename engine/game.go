package engine

import (
	"fmt"
	"time"
)

const (
	// Rules is the version of the rules that new runs are played under.
	Rules = 1
	// Side is the width and height of a solo board, in cells.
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
	rules modeRules
	walls *maze // never changes, so clones share it
	dice  dice
	snake Snake
	apple Point
	tick  int
	end   End
}

// NewGame returns a run at tick 0, with its first apple on the board.
func NewGame(setup Setup) (*Game, error) {
	if setup.Rules != Rules {
		return nil, fmt.Errorf("rules version %d is unknown: this program has version %d", setup.Rules, Rules)
	}
	rules, known := setup.Mode.rules()
	if !known {
		return nil, unknownMode(string(setup.Mode))
	}
	g := &Game{
		rules: rules,
		dice:  newDice(setup.Seed, appleStream),
		snake: newSnake(Point{Side/2 - startLength + 1, Side / 2}, Right, startLength),
	}
	if rules.daily {
		g.walls = newMaze(setup.Seed)
	}
	g.placeApple()
	return g, nil
}

// Step plays one tick. A direction that is not a turn leaves the heading as it
// is. A fatal step counts as a tick and leaves the snake where it was. Once the
// run is over, Step does nothing.
func (g *Game) Step(turn Direction) {
	if g.end != "" {
		return
	}
	g.tick++
	to := g.snake.steer(turn)
	if g.rules.wraps {
		to = Point{(to.X + Side) % Side, (to.Y + Side) % Side}
	}
	eats := to == g.apple
	switch {
	case g.Wall(to):
		g.end = EndWall
	case g.snake.blocks(to, eats):
		g.end = EndSelf
	default:
		g.snake.advance(to, eats)
		if eats {
			g.placeApple()
		}
	}
}

func (g *Game) placeApple() {
	var found bool
	if g.rules.daily {
		g.apple, found = g.sharedApple()
	} else {
		g.apple, found = g.dice.cell(Side, Side, g.free)
	}
	if !found {
		g.end = EndWin
	}
}

// sharedApple draws without looking at the snake, so the sequence is the same
// for everyone. An apple under the snake slides to the next free cell in
// reading order, which leaves the later ones where they were.
func (g *Game) sharedApple() (Point, bool) {
	drawn, _ := g.dice.cell(Side, Side, func(p Point) bool { return !g.Wall(p) })
	for offset := range Side * Side {
		i := (drawn.Y*Side + drawn.X + offset) % (Side * Side)
		if p := (Point{i % Side, i / Side}); g.free(p) {
			return p, true
		}
	}
	return Point{}, false
}

func (g *Game) free(p Point) bool { return !g.Wall(p) && !g.snake.Covers(p) }

// Wall reports whether p is an inner wall or off the board.
func (g *Game) Wall(p Point) bool {
	return !p.within(Side, Side) || g.walls != nil && g.walls[p.Y][p.X]
}

// Wraps reports whether the snake leaves by one edge and returns by the other.
func (g *Game) Wraps() bool { return g.rules.wraps }

// Snake returns the snake, which the next Step moves.
func (g *Game) Snake() *Snake { return &g.snake }

// Apple returns the apple's cell. A full board has none.
func (g *Game) Apple() (Point, bool) { return g.apple, g.end != EndWin }

// Score returns the number of apples eaten.
func (g *Game) Score() int { return g.snake.length - startLength }

// Tick returns the number of steps played.
func (g *Game) Tick() int { return g.tick }

// End returns why the rules ended the run, or "" if they have not.
func (g *Game) End() End { return g.end }

// Interval returns the time until the next tick.
func (g *Game) Interval() time.Duration {
	return max(g.rules.fastest, g.rules.interval-time.Duration(g.Score())*g.rules.speedUp)
}

// Clone returns an independent copy.
func (g *Game) Clone() *Game {
	c := *g
	c.snake = g.snake.clone()
	return &c
}
