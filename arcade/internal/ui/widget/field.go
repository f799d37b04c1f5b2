package widget

import (
	"slices"

	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
)

// field is a line of text being edited, with a shell's keys.
type field struct {
	text   []rune
	cursor int
}

func (f *field) insert(char rune) {
	f.text = slices.Insert(f.text, f.cursor, char)
	f.cursor++
}

func (f *field) edit(code term.Code) {
	switch code {
	case term.Left:
		f.cursor = max(f.cursor-1, 0)
	case term.Right:
		f.cursor = min(f.cursor+1, len(f.text))
	case term.Home, term.CtrlA:
		f.cursor = 0
	case term.End, term.CtrlE:
		f.cursor = len(f.text)
	case term.Backspace:
		f.erase(max(f.cursor-1, 0), f.cursor)
	case term.Delete, term.CtrlD:
		f.erase(f.cursor, min(f.cursor+1, len(f.text)))
	case term.CtrlW:
		f.erase(f.wordStart(), f.cursor)
	case term.CtrlU:
		f.erase(0, f.cursor)
	default:
	}
}

func (f *field) erase(from, to int) {
	f.text = slices.Delete(f.text, from, to)
	f.cursor = from
}

func (f *field) wordStart() int {
	start := max(f.cursor-1, 0)
	for start > 0 && (f.text[start] == ' ' || f.text[start-1] != ' ') {
		start--
	}
	return start
}

// draw scrolls to keep the cursor in view. The cursor takes a column of its own, so it shows without colour too.
func (f *field) draw(s Sheet, room Rect) {
	style := term.Style{BG: theme.Panel}
	before := f.text[:f.cursor]
	for term.TextWidth(string(before)) > room.Width-3 {
		before = before[1:]
	}
	s.FillRect(room, Line{" ", style})
	cursor := Line{"_", term.Style{FG: theme.Accent, BG: theme.Panel}}
	x := s.Put(room.X, room.Y, Line{"> " + string(before), style}, cursor)
	s.Focus(x-1, room.Y)
	s.Put(x, room.Y, Line{string(f.text[f.cursor:]), style}.Clipped(room.X+room.Width-x))
}
