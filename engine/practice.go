package engine

import "time"

// Practice is a game whose settings the player chooses. No [Setup] describes it, so it cannot be recorded.
type Practice struct {
	// Interval is 50 to 400 ms, each side 10 to 40 cells, and Apples 1 to 10. Other values are clamped.
	Interval              time.Duration
	Width, Height, Apples int
	// Safe makes the snake wait where it would have crashed.
	Safe bool
}

// NewGame returns a practice game at tick 0.
func (p Practice) NewGame(seed uint64) *Game {
	fillApples := func(g *Game) { g.fillApples(min(max(p.Apples, 1), 10)) }
	rules := &ruleset{
		width: min(max(p.Width, 10), 40), height: min(max(p.Height, 10), 40), score: applesEaten,
		start: []stage{fillApples},
		tick:  []stage{pickApple, moveSnake},
		meal:  []stage{fillApples},
		pace:  pace{first: min(max(p.Interval, 50*time.Millisecond), 400*time.Millisecond)},
	}
	if p.Safe {
		rules.tick = []stage{pickApple, moveOrWait}
	}
	return newGame(rules, seed)
}

// moveOrWait holds the snake still where it would crash. A snake that has boxed itself in shrinks until it can move.
func moveOrWait(g *Game) {
	if !g.Wall(g.ahead) && !g.snake.blocks(g.ahead, false) {
		moveSnake(g)
		return
	}
	for _, d := range [...]Direction{Up, Down, Left, Right} {
		if g.free(g.snake.Head().Toward(d)) {
			return
		}
	}
	g.snake.dropTail()
}
