// Package scene draws the frames of any game as cells: on a terminal at a scale, in an asciicast, or in a GIF.
package scene

import (
	"cmp"
	"image"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/engine"
)

// Style is what a viewer adds to a frame. The zero Style adds nothing.
type Style struct {
	// Skin is for the viewer's own snake.
	Skin Skin
	// Effects marks each meal. Edge, unless 0, is the ink of the board's edge.
	Effects bool
	Edge    term.Ink
	// Ghost is a snake from another run, or nil.
	Ghost *engine.Snake
	// Wilted is how many segments of a crashed snake have faded.
	Wilted int
}

// Board draws one frame after another, and paints only the cells that change. Its zero value is ready to use.
type Board struct {
	// Covered is a part of the canvas that something else has been drawn over. It is left alone.
	Covered image.Rectangle
	grid    grid
	ground  ground
	labels  labels
}

// ground is what decides the tiles that lie under the pieces, but for where the walls are.
type ground struct {
	board game.Board
	edge  term.Ink
	// dotted is set for a floor with dots, which help a lone player to line a turn up.
	dotted bool
	// walls and closing count those cells.
	walls, closing int
}

// Draw assumes that nothing else drew over the board, unless the canvas was cleared since the last call.
func (b *Board) Draw(p *term.Painter, at Place, f *game.Frame, style Style) {
	cleared := p.Clears() != b.grid.clears
	b.grid.clears = p.Clears()
	b.lay(f, style, p.Look(), at.Scale)
	if f.Board.Edge == game.Open && !at.Small() {
		covered := func(row int) bool {
			y := at.Y + row*at.Zoom()
			return y < b.Covered.Max.Y && y+at.Zoom() > b.Covered.Min.Y
		}
		b.labels.lay(&b.grid, f, 2*at.Zoom(), covered)
	}
	b.grid.eachChange(cleared, func(column, row int) { b.paint(p, at, column, row) })
}

func (b *Board) paint(p *term.Painter, at Place, column, row int) {
	x, y := at.Cell(engine.Point{X: column - 1, Y: row - 1})
	size := at.size(1, 1)
	if b.Covered.Overlaps(image.Rect(x, y, x+size.Width, y+size.Height)) {
		return
	}
	if t := b.grid.at(column, row); t.shape >= firstLabel {
		letters, style := b.labels.at(t, column, size.Width)
		p.Fill(x, y, size, ' ', term.Style{})
		p.Text(x, y, letters, style)
		return
	}
	at.paint(p, column, row, b.grid.at)
}

// lay puts a frame's tiles on the grid. Whatever is laid later lies on top.
func (b *Board) lay(f *game.Frame, style Style, look term.Look, scale Scale) {
	b.layGround(f, style)
	b.grid.lift()
	if f.HasMarker && f.Board.Contains(f.Marker) && !b.grid.isWall(f.Marker) {
		b.grid.set(f.Marker, tile{aim, theme.Text})
	}
	if style.Ghost != nil && !f.Hidden() {
		b.layGhost(style.Ghost)
	}
	for _, food := range f.Food {
		b.grid.set(food, tile{apple, theme.Apple})
	}
	for i := range f.Snakes {
		b.laySnake(f, i, style, look, scale)
	}
	if style.Effects && f.Phase != game.Over {
		b.layMeals(f)
	}
}

// layGround does nothing while the ground stays the same, which is for most ticks.
func (b *Board) layGround(f *game.Frame, style Style) {
	next := ground{
		board:   f.Board,
		edge:    cmp.Or(style.Edge, theme.Wall),
		dotted:  isAlone(f) && !f.Hidden(),
		walls:   len(f.Walls),
		closing: len(f.Closing),
	}
	if next == b.ground && b.grid.groundHas(f.Walls, wall) && b.grid.groundHas(f.Closing, closing) {
		return
	}
	b.ground = next
	b.grid.layGround(f.Board, next.tileAt)
	b.grid.addToGround(f.Walls, tile{wall, theme.Wall})
	b.grid.addToGround(f.Closing, tile{closing, theme.Danger})
}

func (g ground) tileAt(p engine.Point) tile {
	switch inside := g.board.Contains(p); {
	case !inside && g.board.Edge == game.Wrapping:
		return tile{openEdge, g.edge}
	case !inside:
		return tile{wall, g.edge}
	case g.dotted && p.X%2 == 1 && p.Y%2 == 1:
		return tile{dot, theme.Floor}
	}
	return tile{}
}
