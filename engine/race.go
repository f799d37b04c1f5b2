package engine

import "slices"

// spawn is the apples on the board after a meal, and the wall that the meal added, if any.
type spawn struct {
	apples []Point
	wall   *Point
}

// NewRace returns a game with the apples and walls that a recorded run met, in the same order. A seed alone would
// not give them, as they fall around the snake. An apple under the snake slides to the next free cell, and
// a wall in its way is left out. Past the end of the run, the mode's own rules go on.
func NewRace(record Record) (*Game, error) {
	replay, err := NewReplay(record)
	if err != nil {
		return nil, err
	}
	run := replay.game
	game := run.Clone()
	var course []spawn
	for !replay.Done() {
		walls := run.dropped.count
		replay.Step()
		if run.eaten > len(course) && run.hasApple {
			next := spawn{apples: slices.Collect(run.Apples)}
			if run.dropped.count > walls {
				next.wall = new(run.dropped.latest)
			}
			course = append(course, next)
		}
	}
	rules := *game.rules
	ownMeal := rules.meal
	rules.meal = []stage{func(g *Game) {
		if g.eaten > len(course) {
			g.play(ownMeal)
		} else {
			course[g.eaten-1].apply(g)
		}
	}}
	game.rules = &rules
	return game, nil
}

func (s spawn) apply(g *Game) {
	if s.wall != nil && g.allowsWall(*s.wall) {
		g.dropped.add(*s.wall)
	}
	for _, apple := range s.apples {
		if p, found := g.nextFree(apple); found && g.open(p) {
			g.addApple(p)
		}
	}
	g.fillApples(len(s.apples))
}
