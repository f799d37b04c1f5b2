package engine

import "slices"

// serving is what a meal brought onto the board.
type serving struct {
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
	game, run := replay.game.Clone(), replay.game
	var course []serving
	for !replay.Done() {
		walls := run.dropped.count
		replay.Step()
		if run.eaten > len(course) && run.hasApple {
			next := serving{apples: slices.Collect(run.Apples)}
			if run.dropped.count > walls {
				next.wall = new(run.dropped.latest)
			}
			course = append(course, next)
		}
	}
	rules, ownMeal := *game.rules, game.rules.meal
	rules.meal = []stage{func(g *Game) {
		if g.eaten > len(course) {
			g.play(ownMeal)
		} else {
			course[g.eaten-1].serve(g)
		}
	}}
	game.rules = &rules
	return game, nil
}

func (s serving) serve(g *Game) {
	if s.wall != nil && g.takesWall(*s.wall) {
		g.dropped.add(*s.wall)
	}
	for _, apple := range s.apples {
		if p, room := g.nextFree(apple); room && g.open(p) {
			g.addApple(p)
		}
	}
	g.stock(len(s.apples))
}
