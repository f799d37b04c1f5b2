package board

import (
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/engine"
)

// Scene is one moment of a solo run.
type Scene struct {
	// Game is nil for a board that is hidden.
	Game, Ghost *engine.Game
	HideApple   bool
	// Crashed marks the head, and Wilted is how many segments have faded since.
	Crashed bool
	Wilted  int
}

// Solo draws the scenes of one run. Its zero value is ready to use.
type Solo struct{ grid grid }

// Draw assumes that nothing else drew over the board, unless the canvas was cleared since the last call.
func (s *Solo) Draw(p *term.Painter, at Place, scene Scene) {
	if p.Wipes() != s.grid.wipes {
		s.grid.layGround(engine.Side, engine.Side, func(p engine.Point) tile { return soloGround(scene.Game, p) })
	}
	s.grid.lift()
	if scene.Ghost != nil && scene.Game != nil {
		ghost := scene.Ghost.Snake()
		for i := range ghost.Len() {
			s.grid.set(ghost.At(i), tile{ghostBody, Ghost})
		}
		s.grid.set(ghost.Head(), tile{ghostHead, Ghost})
	}
	if scene.Game != nil {
		if at, exists := scene.Game.Apple(); exists && !scene.HideApple {
			s.grid.set(at, tile{apple, Apple})
		}
		s.laySnake(scene)
	}
	s.grid.draw(p, at)
}

func soloGround(game *engine.Game, p engine.Point) tile {
	frame := p.X < 0 || p.Y < 0 || p.X == engine.Side || p.Y == engine.Side
	switch {
	case frame && game != nil && game.Wraps():
		return tile{openEdge, Wall}
	case frame || game != nil && game.Wall(p):
		return tile{wall, Wall}
	case game != nil && p.X%2 == 1 && p.Y%2 == 1:
		return tile{dot, Floor}
	}
	return tile{}
}

func (s *Solo) laySnake(scene Scene) {
	snake, moves := scene.Game.Snake(), scene.Game.Tick()
	if crashed(scene.Game) {
		moves--
	}
	for i := 1; i < snake.Len(); i++ {
		if i < scene.Wilted {
			s.grid.set(snake.At(i), tile{deadBody, Ghost})
		} else {
			s.grid.set(snake.At(i), tile{body, shade(moves - i)})
		}
	}
	head := tile{headFacing(snake.Heading()), Head}
	if scene.Crashed {
		head = tile{crashedHead, Danger}
	}
	s.grid.set(snake.Head(), head)
}

// shade ripples through the body's shades as step rises. A segment takes its
// step from the move that laid it, so it keeps its colour and is sent once.
func shade(step int) term.Ink {
	const stepsPerShade, period = 2, 2*shades - 2
	n := (step/stepsPerShade%period + period) % period
	return Body + term.Ink(min(n, period-n))
}
