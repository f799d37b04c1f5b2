package scene

import (
	"arcade.example/snake/arcade/internal/theme"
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
			s.layPoint(game, meal.At)
		}
		switch segment := game.Tick() - meal.Tick; {
		case !ate || segment >= snake.Len():
			return
		case segment == 0:
			s.grid.set(snake.Head(), tile{headFacing(snake.Heading()), theme.Flash})
		default:
			s.grid.set(snake.At(segment), tile{body, theme.Gold})
		}
	}
}

// layPoint takes an empty cell beside the meal, and never one in the snake's way.
func (s *Solo) layPoint(game *engine.Game, meal engine.Point) {
	head := game.Snake().Head()
	upright := game.Snake().Heading().Crosses(engine.Right)
	for _, side := range [...]engine.Direction{engine.Up, engine.Right, engine.Down, engine.Left} {
		p := meal.Toward(side)
		inLine := upright && p.X == head.X || !upright && p.Y == head.Y
		if !inLine && !game.Wall(p) && s.grid.at(p.X+1, p.Y+1).shape <= dot {
			s.grid.set(p, tile{point, theme.Gold})
			return
		}
	}
}
