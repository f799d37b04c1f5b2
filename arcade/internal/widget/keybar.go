package widget

import "arcade.example/snake/arcade/internal/term"

// Hint names a key and what it does.
type Hint struct{ Key, Does string }

// Key returns a hint.
func Key(key, does string) Hint { return Hint{key, does} }

// The hints that most pages have.
var (
	MoveKeys = Hint{"↑↓", "move"}
	BackKey  = Hint{"q", "back"}
)

// KeyBar lists keys along the bottom row.
func (s Sheet) KeyBar(hints ...Hint) { s.KeyRow(s.Height-1, s.Width, hints...) }

// KeyRow centres hints, and drops those before the last one until the rest fit the room.
func (s Sheet) KeyRow(y, room int, hints ...Hint) {
	const gap = 2
	width := -gap
	for _, h := range hints {
		width += term.TextWidth(h.Key) + 1 + len(h.Does) + gap
	}
	if n := len(hints); width > room && n > 1 {
		s.KeyRow(y, room, append(hints[:n-2:n-2], hints[n-1])...)
		return
	}
	x, padded := (s.Width-width)/2, min(width+2, room)
	s.Cover(Rect{(s.Width - padded) / 2, y, padded, 1}, Normal(" "))
	for _, h := range hints {
		x = s.Put(x, y, Strong(h.Key), Dim(" "+h.Does)) + gap
	}
}
