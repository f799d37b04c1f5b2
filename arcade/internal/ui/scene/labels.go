package scene

import (
	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/engine"
)

const (
	mostLabels = 8
	// A label's tiles have a shape of their own for each place in the list, from firstLabel on.
	firstLabel = shapes
)

// label is a rival's name, near their head.
type label struct {
	text  string
	style term.Style
	// start is the column of its first cell.
	start int
}

// labels name the rivals on a board that has no room for a legend.
type labels []label

// lay names people before bots, so that it is a bot who goes without. A cell holds so many letters.
// No name goes in a row that is partly covered, where it could be cut.
func (ls *labels) lay(g *grid, f *game.Frame, lettersPerCell int, covered func(row int) bool) {
	*ls = (*ls)[:0]
	for _, bots := range [...]bool{false, true} {
		for i := range f.Snakes {
			snake := &f.Snakes[i]
			headShows := snake.Heading != engine.Straight
			if snake.Bot == bots && headShows && i != f.Own && len(*ls) < mostLabels {
				ls.add(g, f.Board, snake, lettersPerCell, covered)
			}
		}
	}
}

// add puts a name on empty cells, so that it hides nothing. If there are none near the head, it is left out.
func (ls *labels) add(g *grid, board game.Board, snake *game.Snake, lettersPerCell int, covered func(row int) bool) {
	name := names.Shorten(snake.Name, names.Max)
	cells := (len(name) + lettersPerCell - 1) / lettersPerCell
	for _, offset := range labelOffsets(cells) {
		start := engine.Point{X: snake.Head.X + offset.X, Y: snake.Head.Y + offset.Y}
		start.X = max(0, min(start.X, board.Width-cells))
		if !board.Contains(start) || covered(start.Y) || !g.isClear(start, cells) {
			continue
		}
		for p := start; p.X < start.X+cells; p.X++ {
			g.set(p, tile{shape: firstLabel + shape(len(*ls))})
			g.invalidate(p) // The same tile may have shown other letters.
		}
		*ls = append(*ls, label{text: name, style: NameStyle(snake.ID, snake.Bot), start: start.X})
		return
	}
}

// labelOffsets lead from a head to where its label may start, the best first: above or below it, and then beside it.
func labelOffsets(cells int) [8]engine.Point {
	centred, right, left := -cells/2, 1, -cells
	return [...]engine.Point{
		{X: centred, Y: -1}, {X: centred, Y: +1},
		{X: right, Y: -1}, {X: left, Y: -1},
		{X: right, Y: +1}, {X: left, Y: +1},
		{X: right}, {X: left},
	}
}

// NameStyle makes a person's name stand out, in the colour of the snake with that ID. A bot's is dim.
func NameStyle(id int, bot bool) term.Style {
	if bot {
		return term.Style{FG: theme.Dim}
	}
	return term.Style{FG: seatInk(id), Bold: true}
}

// at returns the letters that a label's tile shows in a column, and their style.
func (ls labels) at(t tile, column, lettersPerCell int) (string, term.Style) {
	l := ls[t.shape-firstLabel]
	rest := l.text[(column-l.start)*lettersPerCell:]
	return rest[:min(len(rest), lettersPerCell)], l.style
}
