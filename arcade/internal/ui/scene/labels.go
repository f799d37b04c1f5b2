package scene

import (
	"slices"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

const (
	mostLabels = 6
	// labelTicks is how long a name stays where it was put. One that followed its snake would be sent for each tick.
	labelTicks = 20
	// A label's tiles have a shape of their own for each place in the list, from firstLabel on.
	firstLabel = shapes
)

// label is a rival's name, in their snake's colour.
type label struct {
	// id is the snake's, and 0 for a free place in the list.
	id    int
	text  string
	start engine.Point
	cells int
	// placed is the tick at which it was put there, and seen the last at which its snake's head was in view.
	placed, seen int
}

// labels name the rivals on a board that has no room for a legend.
type labels struct {
	list [mostLabels]label
	// corner is that of the view that they were placed in.
	corner engine.Point
}

// lay puts names on empty cells only, so that they hide nothing. A cell holds so many letters.
func (ls *labels) lay(g *grid, f *game.Frame, lettersPerCell int, afresh bool) {
	if afresh || f.Field.Corner != ls.corner {
		*ls = labels{corner: f.Field.Corner}
	}
	for i, l := range ls.list {
		if f.Tick-l.placed >= labelTicks || f.Tick-l.seen > 1 {
			ls.list[i].id = 0
		}
	}
	for i := range f.Snakes {
		if snake := &f.Snakes[i]; i != f.Own && snake.Heading != engine.Straight {
			ls.follow(g, f, snake, lettersPerCell)
		}
	}
	for i, l := range ls.list {
		if l.id == 0 {
			continue
		}
		for p := l.start; p.X < l.start.X+l.cells; p.X++ {
			if g.tileOn(p).shape == empty {
				g.set(p, tile{firstLabel + shape(i), seatInk(l.id)})
			}
		}
	}
}

// follow keeps the label of a snake whose head is in view, or gives it one if the list has room.
func (ls *labels) follow(g *grid, f *game.Frame, snake *game.Snake, lettersPerCell int) {
	if i := slices.IndexFunc(ls.list[:], func(l label) bool { return l.id == snake.ID }); i >= 0 {
		ls.list[i].seen = f.Tick
		return
	}
	free := slices.IndexFunc(ls.list[:], func(l label) bool { return l.id == 0 })
	if free < 0 {
		return
	}
	cells := (len(snake.Name) + lettersPerCell - 1) / lettersPerCell
	start := labelStart(snake, cells, f.Board.Width)
	ls.list[free] = label{id: snake.ID, text: snake.Name, start: start, cells: cells, placed: f.Tick, seen: f.Tick}
	for p := start; p.X < start.X+cells; p.X++ {
		g.invalidate(p) // The same tile may have shown another name.
	}
}

// labelStart puts a label out of the snake's way: beside a head that goes up or down, and otherwise in the next row.
func labelStart(snake *game.Snake, cells, width int) engine.Point {
	p := snake.Head
	switch upright := !snake.Heading.Crosses(engine.Up); {
	case upright && p.X+cells < width:
		p.X++
	case upright:
		p.X -= cells
	case p.Y == 0:
		p.Y++
	default:
		p.Y--
	}
	if snake.Heading == engine.Left {
		p.X -= cells - 1
	}
	p.X = max(0, min(p.X, width-cells))
	return p
}

// textAt returns the letters that a label's tile shows in a column.
func (ls *labels) textAt(t tile, column, lettersPerCell int) string {
	l := ls.list[t.shape-firstLabel]
	rest := l.text[(column-l.start.X)*lettersPerCell:]
	return rest[:min(len(rest), lettersPerCell)]
}
