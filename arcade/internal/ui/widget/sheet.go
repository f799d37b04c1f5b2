package widget

import (
	"slices"
	"strings"

	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/arcade/internal/zone"
)

const (
	// narrowBelow is the width under which pages do without margins and some of their columns.
	narrowBelow = 44
	// wideFrom is the width that has room for a second column.
	wideFrom = 78
	// CardWidth is the greatest width of a card.
	CardWidth = 36
)

// MinWindow is the smallest window that every page fits in.
var MinWindow = term.Size{Width: 26, Height: 14}

// Sheet lays a page out on a canvas.
type Sheet struct {
	*term.Painter
	// Loading is set while the page's data is still on its way, so an empty list may not stay so.
	Loading bool
	// Zone is what times are shown in.
	Zone zone.Zone
}

// Rect is a part of a sheet.
type Rect struct{ X, Y, Width, Height int }

// Narrow reports whether pages must do without margins.
func (s Sheet) Narrow() bool { return s.Width < narrowBelow }

// Wide reports whether a page may have a second column.
func (s Sheet) Wide() bool { return s.Width >= wideFrom }

// Margin is the first column of a page's text.
func (s Sheet) Margin() int {
	if s.Narrow() {
		return 0
	}
	return 2
}

// ByWidth returns narrow in a narrow window, and usual in any other.
func (s Sheet) ByWidth(usual, narrow string) string {
	if s.Narrow() {
		return narrow
	}
	return usual
}

// WholeRow is row y, from edge to edge.
func (s Sheet) WholeRow(y int) Rect { return Rect{0, y, s.Width, 1} }

// Put draws lines one after another on a row, and returns the column after them.
func (s Sheet) Put(x, y int, lines ...Line) int {
	for _, l := range lines {
		x = s.Text(x, y, l.Text, l.Style)
	}
	return x
}

// PutRight draws a line that ends before a column.
func (s Sheet) PutRight(end, y int, l Line) { s.Put(end-term.TextWidth(l.Text), y, l) }

// FillRect fills a rectangle with the first character of a line, in its style.
func (s Sheet) FillRect(r Rect, with Line) {
	s.Fill(r.X, r.Y, term.Size{Width: r.Width, Height: r.Height}, []rune(with.Text)[0], with.Style)
}

// Centre draws a line in the middle of a row.
func (s Sheet) Centre(y int, l Line) {
	l = l.Clipped(s.Width)
	s.Put((s.Width-term.TextWidth(l.Text))/2, y, l)
}

// Label is Centre with a blank on each side, for a line that may lie over a picture.
func (s Sheet) Label(y int, l Line) {
	if l.Text != "" && term.TextWidth(l.Text)+2 <= s.Width {
		l = l.Padded()
	}
	s.Centre(y, l)
}

// CentreLines wraps lines from row y. It leaves out any that would reach the key bar, and returns the next free row.
func (s Sheet) CentreLines(y int, lines ...Line) int {
	for _, l := range lines {
		rows := Wrap(s.Width, l)
		if y+len(rows) >= s.Height {
			continue
		}
		for _, row := range rows {
			s.Centre(y, row)
			y++
		}
	}
	return y
}

// Paragraph wraps a line between column x and the margin, as far as the key bar. It returns the next free row.
func (s Sheet) Paragraph(x, y int, l Line) int {
	for _, row := range Wrap(s.Width-x-s.Margin(), l) {
		if y < s.Height-1 {
			s.Put(x, y, row)
		}
		y++
	}
	return y
}

// Rule draws a line across the page.
func (s Sheet) Rule(y int) {
	s.FillRect(Rect{s.Margin(), y, s.Width - 2*s.Margin(), 1}, Inked(theme.Wall, "─"))
}

// Heading starts a page, and returns the column after its title.
func (s Sheet) Heading(title string) int {
	s.Rule(2)
	return s.Put(s.Margin(), 1, Accent(strings.ToUpper(title)))
}

// Tabs draws a row of tabs, and marks the chosen one in a way that shows without colour.
// It leaves out the first tabs if the chosen one would not fit otherwise.
func (s Sheet) Tabs(room Rect, names []string, chosen int) {
	for chosen > 0 && len(strings.Join(names[:chosen+1], "  "))+2 > room.Width {
		names = names[1:]
		chosen--
	}
	x := room.X
	for i, name := range names {
		tab := Dim(" " + name + " ")
		if i == chosen && s.Look().Plain() {
			tab.Text = "<" + name + ">"
		} else if i == chosen {
			tab.Style = term.Style{FG: theme.Accent, Reverse: true}
		}
		if x+len(tab.Text) > room.X+room.Width {
			return
		}
		x = s.Put(x, room.Y, tab)
	}
}

// Box clears a rectangle in the middle of the width and outlines it. It returns its left column.
func (s Sheet) Box(y int, size term.Size, edge term.Style) int {
	x := (s.Width - size.Width) / 2
	inner := strings.Repeat("─", size.Width-2)
	s.Fill(x, y, size, '│', edge)
	s.FillRect(Rect{x + 1, y, size.Width - 2, size.Height}, Normal(" "))
	s.Text(x, y, "┌"+inner+"┐", edge)
	s.Text(x, y+size.Height-1, "└"+inner+"┘", edge)
	return x
}

// Card lays a box of lines and keys over the page, at the row that place gives for its height.
func (s Sheet) Card(place func(height int) (y int), lines []Line, hints ...Hint) Rect {
	width := min(CardWidth, s.Width)
	keys := inRows(min(width-2, CardWidth-4), hints)
	otherRows := 2 + len(keys)
	lines = Wrap(width-2, lines...)
	if len(lines)+otherRows >= s.Height {
		lines = slices.DeleteFunc(lines, func(l Line) bool { return l.Text == "" })
		lines = lines[:min(len(lines), s.Height-otherRows)]
	}
	height := len(lines) + otherRows
	y := max(0, min(place(height), s.Height-height))
	x := s.Box(y, term.Size{Width: width, Height: height}, term.Style{FG: lines[0].Style.FG})
	for i, l := range lines {
		s.Centre(y+1+i, l)
	}
	for i, row := range keys {
		s.KeyRow(y+1+len(lines)+i, width-2, row...)
	}
	return Rect{x, y, width, height}
}
