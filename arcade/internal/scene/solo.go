// Package scene draws a game as cells, in a theme, at a scale.
package scene

import (
	"cmp"

	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
	"arcade.example/snake/engine"
)

// Moment is a solo run at one tick.
type Moment struct {
	// Game is nil for a board that is hidden.
	Game, Ghost *engine.Game
	HideApple   bool
	// Crashed marks the head, and Wilted is how many segments have faded since.
	Crashed bool
	Wilted  int
}

// Solo draws the scenes of one run. Its zero value is ready to use.
type Solo struct {
	grid grid
	// A hidden board keeps the size that it was last seen with.
	width, height int
}

// Follow takes the board's size from a game, unless that is nil.
func (s *Solo) Follow(game *engine.Game) {
	if game != nil {
		s.width, s.height = game.Size()
	}
}

// Size is the board's, in cells. It is the usual one until a game has been seen.
func (s *Solo) Size() (width, height int) {
	return cmp.Or(s.width, engine.Side), cmp.Or(s.height, engine.Side)
}

// Room is what the board takes at a scale, frame included.
func (s *Solo) Room(scale Scale) term.Size { return scale.framed(s.Size()) }

// Draw assumes that nothing else drew over the board, unless the canvas was cleared since the last call.
func (s *Solo) Draw(p *term.Painter, at Place, moment Moment) {
	s.Follow(moment.Game)
	s.width, s.height = s.Size()
	if p.Wipes() != s.grid.wipes || !s.grid.holds(s.width, s.height) {
		s.grid.layGround(s.width, s.height, func(p engine.Point) tile { return s.ground(moment.Game, p) })
	}
	s.grid.lift()
	if moment.Ghost != nil && moment.Game != nil {
		ghost := moment.Ghost.Snake()
		for i := range ghost.Len() {
			s.grid.set(ghost.At(i), tile{ghostBody, theme.Ghost})
		}
		s.grid.set(ghost.Head(), tile{ghostHead, theme.Ghost})
	}
	if moment.Game != nil {
		if at, exists := moment.Game.Apple(); exists && !moment.HideApple {
			s.grid.set(at, tile{apple, theme.Apple})
		}
		s.laySnake(moment)
	}
	s.grid.draw(p, at)
}

func (s *Solo) ground(game *engine.Game, p engine.Point) tile {
	frame := p.X < 0 || p.Y < 0 || p.X == s.width || p.Y == s.height
	switch {
	case frame && game != nil && game.Wraps():
		return tile{openEdge, theme.Wall}
	case frame || game != nil && game.Wall(p):
		return tile{wall, theme.Wall}
	case game != nil && p.X%2 == 1 && p.Y%2 == 1:
		return tile{dot, theme.Floor}
	}
	return tile{}
}

func (s *Solo) laySnake(moment Moment) {
	snake, moves := moment.Game.Snake(), moment.Game.Tick()
	if Crashed(moment.Game.End()) {
		moves--
	}
	for i := 1; i < snake.Len(); i++ {
		if i < moment.Wilted {
			s.grid.set(snake.At(i), tile{deadBody, theme.Ghost})
		} else {
			s.grid.set(snake.At(i), tile{body, shade(moves - i)})
		}
	}
	head := tile{headFacing(snake.Heading()), theme.Head}
	if moment.Crashed {
		head = tile{crashedHead, theme.Danger}
	}
	s.grid.set(snake.Head(), head)
}

// shade ripples through the body's shades as step rises. A segment takes its
// step from the move that laid it, so it keeps its colour and is sent once.
func shade(step int) term.Ink {
	const stepsPerShade, period = 2, 2*theme.Shades - 2
	n := (step/stepsPerShade%period + period) % period
	return theme.Body + term.Ink(min(n, period-n))
}
