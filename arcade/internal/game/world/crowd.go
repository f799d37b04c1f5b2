package world

import "arcade.example/snake/engine"

const (
	// cellsPerSnake puts three or four others in each view.
	cellsPerSnake = 185
	leastSide     = 64
	// The field changes by a strip at a time. It shrinks no more often than every shrinkTicks.
	strip       = 16
	shrinkTicks = 10
)

// grow adds a strip to the field's shorter side, if the people need more room.
func (w *world) grow() {
	width, height := w.field.Size()
	if width*height >= w.people*cellsPerSnake {
		return
	}
	if width > height {
		height += strip
	} else {
		width += strip
	}
	w.resize(width, height)
}

// shrink takes away a strip that is not needed. It waits until no person's snake is on it, unless the field is far too
// large.
func (w *world) shrink() {
	width, height := w.field.Size()
	if width > height {
		width -= strip
	} else {
		height -= strip
	}
	needed := w.people * cellsPerSnake
	if height < leastSide || width*height < needed*9/8 {
		return
	}
	for m := range w.living {
		if !m.bot && width*height < 2*needed && reachesBeyond(w.field.Snake(m.id), width, height) {
			return
		}
	}
	w.resize(width, height)
}

func reachesBeyond(snake *engine.WorldSnake, width, height int) bool {
	for i := range snake.Len() {
		if p := snake.At(i); p.X >= width || p.Y >= height {
			return true
		}
	}
	return false
}

func (w *world) resize(width, height int) {
	for _, id := range w.field.Resize(width, height) {
		w.release(w.members[id])
	}
	for m := range w.living {
		m.follow(w.field.Snake(m.id))
	}
}

// fillWithBots takes the places that people do not. If there are too many, a quarter of those go each second.
func (w *world) fillWithBots() {
	width, height := w.field.Size()
	wanted := width*height/cellsPerSnake - w.people
	for w.bots < wanted && w.spawn(&Member{bot: true}) {
		w.bots++
	}
	if w.field.Tick()%rankTicks != 0 {
		return
	}
	leaving := (w.bots - max(0, wanted) + 3) / 4
	for m := range w.living {
		if m.bot && leaving > 0 {
			w.remove(m)
			leaving--
		}
	}
}
