package scene

import (
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/engine"
)

// pointTicks is how long "+1" shows. It outlasts the lag that can hold a point back.
const pointTicks = 6

// JustScored reports whether the latest apple's point is still news.
func (m Moment) JustScored() bool {
	if !m.Effects || m.Game == nil || m.HideApple {
		return false
	}
	meal, ate := m.Game.Meal(0)
	return ate && m.Game.Tick()-meal.Tick < pointTicks
}

// layMeals flashes the head that eats. The meal then stays in its cell, and so passes down the body as a bulge.
func (s *Solo) layMeals(moment Moment) {
	game, snake := moment.Game, moment.Game.Snake()
	for ago := 0; ; ago++ {
		meal, ate := game.Meal(ago)
		if ago == 0 && moment.JustScored() {
			s.layPoint(game, meal)
		}
		switch segment := game.Tick() - meal.Tick; {
		case !ate || segment >= snake.Len() || snake.At(segment) != meal.At: // the last, if the snake has waited
			return
		case segment == 0:
			s.grid.set(snake.Head(), tile{headFacing(snake.Heading()), theme.Flash})
		default:
			s.grid.set(snake.At(segment), tile{body, theme.Gold})
		}
	}
}

// layPoint takes a cell beside the meal, for as long as that is empty and out of the snake's way.
func (s *Solo) layPoint(game *engine.Game, meal engine.Meal) {
	sides := [...]engine.Direction{engine.Up, engine.Down}
	if meal.Heading.Crosses(engine.Right) {
		sides = [...]engine.Direction{engine.Right, engine.Left}
	}
	p := meal.At.Toward(sides[0])
	if game.Wall(p) {
		p = meal.At.Toward(sides[1])
	}
	head, upright := game.Snake().Head(), game.Snake().Heading().Crosses(engine.Right)
	inLine := upright && p.X == head.X || !upright && p.Y == head.Y
	if !inLine && s.grid.at(p.X+1, p.Y+1).shape <= dot {
		s.grid.set(p, tile{point, theme.Gold})
	}
}
