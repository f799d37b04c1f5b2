package engine

import "fmt"

const (
	maxSide  = 1_000_000
	gameOver = -1
)

// SnakeGame is the scripted game: the caller supplies the food and every move.
type SnakeGame struct {
	width, height int
	food          []Point
	snake         Snake
	score         int
}

// NewSnakeGame starts a snake of length 1 at row 0, column 0. Each piece of
// food is {row, column}; the pieces appear one at a time, in order. Width and
// height are 1 to 1,000,000, and memory follows the snake's length alone.
func NewSnakeGame(width, height int, food [][2]int) (*SnakeGame, error) {
	if width < 1 || width > maxSide {
		return nil, fmt.Errorf("width %d is not between 1 and %d", width, maxSide)
	}
	if height < 1 || height > maxSide {
		return nil, fmt.Errorf("height %d is not between 1 and %d", height, maxSide)
	}
	g := &SnakeGame{width: width, height: height, food: make([]Point, len(food)), snake: newSnake(Point{}, Right, 1)}
	for i, piece := range food {
		g.food[i] = Point{X: piece[1], Y: piece[0]}
		if !g.food[i].within(width, height) {
			return nil, fmt.Errorf("food [%d,%d] is off the board: rows are 0 to %d and columns 0 to %d",
				piece[0], piece[1], height-1, width-1)
		}
	}
	return g, nil
}

// Move moves the snake one cell and returns the score, or -1 when the game is
// over. After -1 it always returns -1.
//
// The tail leaves before the head arrives, so following the tail is legal, and
// so is reversing at length 2. Eating on the cell that the tail would have left
// is a bite, since a growing snake's tail stays.
//
// A direction other than U, D, L or R is an error and changes nothing.
func (g *SnakeGame) Move(direction Direction) (int, error) {
	if !direction.valid() {
		return g.score, badDirection(direction.String())
	}
	if g.score == gameOver {
		return gameOver, nil
	}
	to := g.snake.Head().Toward(direction)
	eats := g.score < len(g.food) && g.food[g.score] == to
	if !to.within(g.width, g.height) || g.snake.blocks(to, eats) {
		g.score = gameOver
		return gameOver, nil
	}
	g.snake.advance(to, eats)
	if eats {
		g.score++
	}
	return g.score, nil
}
