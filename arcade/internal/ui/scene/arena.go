package scene

import (
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/engine"
)

// Arena draws rounds of versus. Its zero value is ready to use.
type Arena struct {
	grid    grid
	rings   int
	warning bool
}

// seatBody is solid, unless the look needs a pattern to tell rivals apart. The viewer's own is in the colour of text.
func seatBody(look term.Look, seat, own int) tile {
	switch ink := theme.Seat + term.Ink(seat); {
	case seat == own:
		return tile{solidBody, theme.Text}
	case look.Patterns || look.Plain():
		return tile{rivalBody + shape(seat), ink}
	default:
		return tile{solidBody, ink}
	}
}

// seatHead never has its body's colour.
func seatHead(look term.Look, seat, own int, heading engine.Direction) tile {
	switch {
	case seat == own:
		return tile{headFacing(heading), theme.Gold}
	case look.Plain():
		return tile{shape: rivalHead + shape(seat)}
	}
	return tile{headFacing(heading), theme.SeatHead + term.Ink(seat)}
}

// DrawSwatch draws one cell of a seat's snake, for a legend. It returns the column after it.
func DrawSwatch(p *term.Painter, at Place, seat, own int) int {
	at.paint(p, 0, 0, func(int, int) tile { return seatBody(p.Look(), seat, own) })
	return at.X + at.size(1, 1).Width
}

// Draw is as [Solo.Draw]. Own is the viewer's seat, or negative. Their marker shows unless something lies on it.
func (v *Arena) Draw(p *term.Painter, at Place, a *engine.Arena, own int, marker engine.Point) {
	v.layGround(a)
	v.grid.lift()
	if own >= 0 && a.Alive(own) && !a.Wall(marker) {
		v.grid.set(marker, tile{aim, theme.Text})
	}
	for _, food := range a.Food() {
		v.grid.set(food, tile{apple, theme.Apple})
	}
	for seat := range a.Seats() {
		if !a.Alive(seat) {
			continue
		}
		snake := a.Snake(seat)
		for i := 1; i < snake.Len(); i++ {
			if a.Ring(snake.At(i)) >= v.rings {
				v.grid.set(snake.At(i), seatBody(p.Look(), seat, own))
			}
		}
		v.grid.set(snake.Head(), seatHead(p.Look(), seat, own, snake.Heading()))
	}
	v.grid.draw(p, at)
}

func (v *Arena) layGround(a *engine.Arena) {
	rings, warning := a.Rings()
	if v.grid.cells != nil && rings == v.rings && warning == v.warning {
		return
	}
	v.rings, v.warning = rings, warning
	v.grid.layGround(engine.ArenaWidth, engine.ArenaHeight, func(p engine.Point) tile {
		if a.Ring(p) < rings {
			return tile{wall, theme.Wall}
		} else if a.Ring(p) == rings && warning {
			return tile{closing, theme.Danger}
		}
		return tile{}
	})
}
