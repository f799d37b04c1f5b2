package scene

import (
	"cmp"
	"image"
	"slices"

	"arcade.example/snake/arcade/internal/game/world"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/engine"
)

const (
	mostLabels = 6
	// labelTicks is how long a name stays where it was put, in its snake's colour.
	// One that followed its snake would be sent for each tick.
	labelTicks = 20
)

// spot is all that decides how a cell of the world is drawn: an [engine.Cell], or else a mark of the viewer's own.
type spot uint32

const (
	markerSpot spot = 1 << 16
	// Above labelSpot are a label's place in the list, and below it which of its cells this is.
	labelSpot  spot = 1 << 17
	labelShift      = 18
	unknown         = ^spot(0)
)

type label struct {
	id         engine.SnakeID
	text       string
	cell, tick int
	// seen is the last tick at which its snake's head was in view.
	seen int
}

// World draws views of the shared world. Its zero value is ready to use.
type World struct {
	// Covered is a part of the canvas that something else has been drawn over.
	Covered image.Rectangle
	drawn   [world.ViewWidth * world.ViewHeight]spot
	labels  [mostLabels]label
	// The canvas was last drawn on after so many wipes, for this snake and this corner.
	wipes  int
	own    engine.SnakeID
	corner engine.Point
}

// View is the room that so many cells of the world take.
func (s Scale) View(width, height int) term.Size { return s.size(width, height) }

// Draw is as [Solo.Draw], but has no frame. NameOf is asked for the snakes that come into view.
func (w *World) Draw(p *term.Painter, at Place, view *world.View, skin Skin, nameOf func(engine.SnakeID) string) {
	var all [len(w.drawn)]spot
	spots := all[:view.Width*view.Height]
	if p.Wipes() != w.wipes || view.ID != w.own {
		for i := range w.drawn {
			w.drawn[i] = unknown
		}
	}
	if p.Wipes() != w.wipes || view.Corner != w.corner {
		w.labels = [mostLabels]label{}
	}
	w.wipes, w.own, w.corner = p.Wipes(), view.ID, view.Corner
	for i := range w.labels {
		if l := w.labels[i]; view.Tick-l.tick >= labelTicks || view.Tick-l.seen > 1 {
			w.labels[i].id = 0
		}
	}
	for i, cell := range view.Cells[:len(spots)] {
		if cell == 0 {
			continue
		}
		spots[i] = spot(cell)
		if cell.Heading() != engine.Straight && cell.Snake() != view.ID && !at.Small() {
			w.name(at, view, i, nameOf)
		}
	}
	w.layMarks(at, view, spots)
	look := p.Look()
	tiles := func(column, row int) tile {
		if row >= view.Height {
			return tile{}
		}
		return worldTile(look, at.Scale, spots[row*view.Width+column], view.ID, skin)
	}
	for i, s := range spots {
		if s == w.drawn[i] {
			continue
		}
		w.drawn[i] = s
		column, row := i%view.Width, i/view.Width
		x, y := at.Cell(engine.Point{X: column - 1, Y: row - 1})
		switch size := at.size(1, 1); {
		case w.Covered.Overlaps(image.Rect(x, y, x+size.Width, y+size.Height)):
		case s&labelSpot == 0:
			at.paint(p, column, row, tiles)
		default:
			l := w.labels[s>>labelShift]
			text := l.text[int(s&0xff)*size.Width:]
			p.Fill(x, y, size, ' ', term.Style{})
			p.Text(x, y, text[:min(len(text), size.Width)], term.Style{FG: theme.Seat + term.Ink(l.id%theme.Seats)})
		}
	}
}

// name puts a label behind or beside a head that has none, if the list has room.
func (w *World) name(at Place, view *world.View, head int, nameOf func(engine.SnakeID) string) {
	id := view.Cells[head].Snake()
	if its := slices.IndexFunc(w.labels[:], func(l label) bool { return l.id == id }); its >= 0 {
		w.labels[its].seen = view.Tick
		return
	}
	free := slices.IndexFunc(w.labels[:], func(l label) bool { return l.id == 0 })
	if free < 0 {
		return
	}
	text, perCell := nameOf(id), 2*at.Zoom()
	cells := (len(text) + perCell - 1) / perCell
	x, y := head%view.Width, head/view.Width
	switch heading := view.Cells[head].Heading(); {
	case !heading.Crosses(engine.Up) && x+cells < view.Width:
		x++
	case !heading.Crosses(engine.Up):
		x -= cells
	default:
		y = max(y-1, 1-y)
		if heading == engine.Left {
			x -= cells - 1
		}
	}
	w.labels[free] = label{id, text, y*view.Width + max(0, min(x, view.Width-cells)), view.Tick, view.Tick}
	for i := range cells { // the same spot may have shown another name
		w.drawn[w.labels[free].cell+i] = unknown
	}
}

// layMarks lays labels and the marker on empty cells only, so that they hide nothing.
func (w *World) layMarks(at Place, view *world.View, spots []spot) {
	if m := view.Marker; view.HasMarker && m.X >= 0 && m.X < view.Width && m.Y >= 0 && m.Y < view.Height {
		spots[m.Y*view.Width+m.X] = cmp.Or(spots[m.Y*view.Width+m.X], markerSpot)
	}
	for place, l := range w.labels {
		for i := 0; l.id != 0 && i*2*at.Zoom() < len(l.text); i++ {
			spots[l.cell+i] = cmp.Or(spots[l.cell+i], labelSpot|spot(place)<<labelShift|spot(i))
		}
	}
}

// worldTile gives a rival's head its body's colour wherever it has eyes, as each change of colour is sent.
func worldTile(look term.Look, scale Scale, s spot, own engine.SnakeID, skin Skin) tile {
	cell := engine.Cell(s)
	id, heading := cell.Snake(), cell.Heading()
	seat := int(id) % theme.Seats
	switch {
	case s == markerSpot:
		return tile{aim, theme.Text}
	case s&labelSpot != 0 || cell == 0:
		return tile{}
	case cell.Food():
		return tile{apple, theme.Apple}
	case heading != engine.Straight && id == own:
		return tile{headFacing(heading), theme.Gold}
	case heading != engine.Straight && look.Plain():
		return tile{shape: rivalHead + shape(seat)}
	case heading != engine.Straight && scale == Half:
		return seatHead(look, seat, -1, heading)
	case heading != engine.Straight:
		return tile{headFacing(heading), theme.Seat + term.Ink(seat)}
	case id == own && (!cell.Safe() || look.Plain()):
		return tile{solidBody, skin.Body}
	case id == own:
		return tile{ghostBody, skin.Body}
	case cell.Safe():
		return tile{ghostBody, theme.Seat + term.Ink(seat)}
	}
	return seatBody(look, seat, -1)
}
