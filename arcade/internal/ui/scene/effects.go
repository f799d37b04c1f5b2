package scene

import (
	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/engine"
)

// pointTicks is how long "+1" shows. It outlasts the lag that can hold a point back.
const pointTicks = 6

// JustScored reports whether the latest apple's point is still on show.
func JustScored(f *game.Frame) bool {
	return f.Phase != game.Over && len(f.Meals) > 0 && !f.MealPending && f.Tick-f.Meals[0].Tick < pointTicks
}

// layMeals flashes the head that eats. The meal then stays in its cell, and so passes down the body as a bulge.
func (b *Board) layMeals(f *game.Frame) {
	if JustScored(f) {
		b.layPoint(f)
	}
	for _, meal := range f.Meals {
		snake := &f.Snakes[f.Own]
		segment := f.Tick - meal.Tick
		// In practice a snake may wait at a wall, and its meals are then not where the ticks would put them.
		if segment >= len(snake.Body) || snake.Body[segment] != meal.At {
			return
		}
		if segment == 0 {
			b.grid.set(meal.At, tile{headFacing(snake.Heading), theme.Flash})
		} else {
			b.grid.set(meal.At, tile{body, theme.Gold})
		}
	}
}

// layPoint puts "+1" beside the latest meal, for as long as that cell is empty and out of the snake's way.
func (b *Board) layPoint(f *game.Frame) {
	meal, snake := f.Meals[0], &f.Snakes[f.Own]
	side, otherSide := engine.Up, engine.Down
	if meal.Heading.Crosses(engine.Right) {
		side, otherSide = engine.Right, engine.Left
	}
	p := meal.At.Toward(side)
	if !f.Board.Contains(p) || b.grid.isWall(p) {
		p = meal.At.Toward(otherSide)
	}
	upright := snake.Heading.Crosses(engine.Right)
	inLine := upright && p.X == snake.Head.X || !upright && p.Y == snake.Head.Y
	if !inLine && b.grid.tileOn(p).shape <= dot {
		b.grid.set(p, tile{point, theme.Gold})
	}
}
