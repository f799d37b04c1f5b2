package widget

import "arcade.example/snake/arcade/internal/ui/term"

// Hint names a key and what it does.
type Hint struct{ Key, Does string }

// Key returns a hint.
func Key(key, does string) Hint { return Hint{key, does} }

// The hints that most pages have.
var (
	MoveKeys = Hint{"↑↓", "move"}
	BackKey  = Hint{"q", "back"}
)

const hintGap = 2

func widthOf(hints []Hint) int {
	width := -hintGap
	for _, h := range hints {
		width += term.TextWidth(h.Key) + 1 + len(h.Does) + hintGap
	}
	return width
}

// inRows starts a new row for each hint that would not fit.
func inRows(room int, hints []Hint) (rows [][]Hint) {
	for len(hints) > 0 {
		n := len(hints)
		for n > 1 && widthOf(hints[:n]) > room {
			n--
		}
		rows = append(rows, hints[:n])
		hints = hints[n:]
	}
	return rows
}

// KeyBar lists keys along the bottom row.
func (s Sheet) KeyBar(hints ...Hint) { s.KeyRow(s.Height-1, s.Width, hints...) }

// KeyRow centres hints on row y. While they are wider than room, it drops the last but one, so the last always shows.
func (s Sheet) KeyRow(y, room int, hints ...Hint) {
	if len(hints) == 0 {
		return
	}
	width := widthOf(hints)
	if n := len(hints); width > room && n > 1 {
		s.KeyRow(y, room, append(hints[:n-2:n-2], hints[n-1])...)
		return
	}
	padded := min(width+2, room)
	s.FillRect(Rect{(s.Width - padded) / 2, y, padded, 1}, Normal(" "))
	x := (s.Width - width) / 2
	for _, h := range hints {
		x = s.Put(x, y, Strong(h.Key), Dim(" "+h.Does)) + hintGap
	}
}
