// Package scene draws a game as cells, in a theme, at a scale.
package scene

import (
	"cmp"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/engine"
)

// Moment is a solo run at one tick.
type Moment struct {
	// Game is nil for a board that is hidden.
	Game, Ghost *engine.Game
	// HideApple is set while a meal may yet be taken back. KeepApples shows them even so, where most are not new.
	HideApple, KeepApples bool
	// Crashed marks the head, and Wilted is how many segments have faded since.
	Crashed bool
	Wilted  int
	Skin    Skin
	// Effects marks each meal. Edge, unless 0, is the frame's ink.
	Effects bool
	Edge    term.Ink
}

// Solo draws the scenes of one run. Its zero value is ready to use.
type Solo struct {
	grid    grid
	outline solo.Outline
	// length is the snake's when the ground was laid, as a meal may leave a wall.
	length int
}

// Follow says which board is to be drawn, hidden or not.
func (s *Solo) Follow(outline solo.Outline) { s.outline = outline }

// Size is the board's, in cells. It is the usual one until one is followed.
func (s *Solo) Size() (width, height int) {
	return cmp.Or(s.outline.Width, engine.Side), cmp.Or(s.outline.Height, engine.Side)
}

// Room is what the board takes at a scale, frame included.
func (s *Solo) Room(scale Scale) term.Size { return scale.framed(s.Size()) }

// Draw assumes that nothing else drew over the board, unless the canvas was cleared since the last call.
func (s *Solo) Draw(p *term.Painter, at Place, moment Moment) {
	s.lay(moment, p.Wipes() != s.grid.wipes)
	s.grid.draw(p, at)
}

func (s *Solo) lay(moment Moment, afresh bool) {
	length := s.length
	if moment.Game != nil {
		s.outline, s.length = solo.OutlineOf(moment.Game), moment.Game.Snake().Len()
	}
	if width, height := s.Size(); afresh || s.length != length || !s.grid.holds(width, height) {
		s.grid.layGround(width, height, func(p engine.Point) tile { return s.ground(moment, p) })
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
		if !moment.HideApple || moment.KeepApples {
			for at := range moment.Game.Apples {
				s.grid.set(at, tile{apple, theme.Apple})
			}
		}
		s.laySnake(moment)
		if moment.Effects && moment.Game.End() == "" {
			s.layMeals(moment)
		}
	}
}

func (s *Solo) ground(moment Moment, p engine.Point) tile {
	game, edge := moment.Game, cmp.Or(moment.Edge, theme.Wall)
	width, height := s.Size()
	switch frame := p.X < 0 || p.Y < 0 || p.X == width || p.Y == height; {
	case frame && s.outline.Wraps:
		return tile{openEdge, edge}
	case frame:
		return tile{wall, edge}
	case game != nil && game.Wall(p):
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
			s.grid.set(snake.At(i), tile{deadBody, theme.Faded})
		} else {
			s.grid.set(snake.At(i), tile{body, moment.Skin.ink(moves - i)})
		}
	}
	head := tile{headFacing(snake.Heading()), theme.Head}
	if moment.Crashed {
		head = tile{crashedHead, theme.Danger}
	}
	s.grid.set(snake.Head(), head)
}
