package scene

import (
	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/engine"
)

// isAlone reports whether a frame is of a game without rivals.
func isAlone(f *game.Frame) bool {
	return f.Variant.Kind != game.Versus && f.Variant.Kind != game.World
}

func (b *Board) laySnake(f *game.Frame, i int, style Style, look term.Look, scale Scale) {
	snake := &f.Snakes[i]
	if len(snake.Body) == 0 {
		return
	}
	if isAlone(f) {
		b.layLoneSnake(f, snake, style)
		return
	}
	own := i == f.Own
	head, body := seatHead(look, snake, own), seatBody(look, snake.ID, own)
	if f.Variant.Kind == game.World {
		head, body = inTheWorld(head, body, snake, own, style.Skin, look, scale)
	}
	for _, p := range snake.Body {
		if !b.grid.isWall(p) { // A wall may close over a body, and kills only a head.
			b.grid.set(p, body)
		}
	}
	if snake.Heading != engine.Straight {
		b.grid.set(snake.Head, head)
	}
}

// layLoneSnake has all the theme's colours to itself.
func (b *Board) layLoneSnake(f *game.Frame, snake *game.Snake, style Style) {
	for i := 1; i < len(snake.Body); i++ {
		segment := tile{body, style.Skin.ink(f.Tick - i)}
		if i < style.Wilted { // It keeps its colour, so that it is never taken for a wall.
			segment.shape = deadBody
		}
		b.grid.set(snake.Body[i], segment)
	}
	if game.IsCrash(f.End) {
		b.grid.set(snake.Head, tile{crashedHead, theme.Danger})
	} else {
		b.grid.set(snake.Head, tile{headFacing(snake.Heading), theme.Head})
	}
}

func (b *Board) layGhost(ghost *engine.Snake) {
	for i := range ghost.Len() {
		b.grid.set(ghost.At(i), tile{ghostBody, theme.Ghost})
	}
	b.grid.set(ghost.Head(), tile{ghostHead, theme.Ghost})
}

// seatInk is the colour of the snake with that ID. In the world, many snakes share each.
func seatInk(id int) term.Ink { return theme.Seat + term.Ink(id%theme.Seats) }

// seatBody is solid, unless the look needs a pattern to tell rivals apart. The viewer's own is in the colour of text.
func seatBody(look term.Look, id int, own bool) tile {
	switch {
	case own:
		return tile{solidBody, theme.Text}
	case look.Patterns || look.Plain():
		return tile{rivalBody + shape(id%theme.Seats), seatInk(id)}
	}
	return tile{solidBody, seatInk(id)}
}

// seatHead never has its body's colour.
func seatHead(look term.Look, snake *game.Snake, own bool) tile {
	seat := snake.ID % theme.Seats
	switch {
	case own:
		return tile{headFacing(snake.Heading), theme.Gold}
	case look.Plain():
		return tile{shape: rivalHead + shape(seat)}
	}
	return tile{headFacing(snake.Heading), theme.SeatHead + term.Ink(seat)}
}

// inTheWorld adapts a snake's tiles. The viewer's own wears their skin, and a safe one is faint. A rival's head takes
// its body's colour wherever it can have eyes, because each change of colour costs bytes and the world has many heads.
func inTheWorld(head, body tile, snake *game.Snake, own bool, skin Skin, look term.Look, scale Scale) (tile, tile) {
	if own {
		body.ink = skin.Body
	} else if !look.Plain() && scale != Half {
		head.ink = body.ink
	}
	// In the plain look, the viewer's own body must keep its shape to be found at all.
	if snake.Safe && (!own || !look.Plain()) {
		body.shape = ghostBody
	}
	return head, body
}

// DrawSwatch draws one cell of a snake, for a legend. It returns the column after it.
func DrawSwatch(p *term.Painter, at Place, id int, own bool) int {
	at.paint(p, 0, 0, func(int, int) tile { return seatBody(p.Look(), id, own) })
	return at.X + at.size(1, 1).Width
}
