package tui

import (
	"slices"

	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
	"arcade.example/snake/engine"
)

type column struct {
	title string
	width int
	right bool
}

// narrowed gives columns other widths in a narrow window. One of width 0 is left out.
func (a *app) narrowed(columns []column, widths ...int) []column {
	if a.narrow() {
		columns = slices.Clone(columns)
		for i, width := range widths {
			columns[i].width = width
		}
	}
	return columns
}

type tableRow struct {
	cells []string
	style term.Style
}

// table is a scrolling list with a selected row.
type table struct {
	selected, first int
}

// move follows a key, and reports whether it was one that moves.
func (t *table) move(a *app, key term.Key, rows int) bool {
	const pageStep = 10
	switch direction, code := a.direction(key), key.Code; {
	case direction == engine.Up:
		t.selected--
	case direction == engine.Down:
		t.selected++
	case code == term.PageUp:
		t.selected -= pageStep
	case code == term.PageDown:
		t.selected += pageStep
	case code == term.Home:
		t.selected = 0
	case code == term.End:
		t.selected = rows
	default:
		return false
	}
	t.clamp(rows)
	return true
}

func (t *table) clamp(rows int) { t.selected = max(0, min(t.selected, rows-1)) }

// area is where a table goes: its titles on row y, and its rows below them.
type area struct{ y, width, rows int }

// listArea is the whole of a page under its heading, less some rows at the bottom.
func (a *app) listArea(spare int) area { return area{3, a.Width - a.margin(), a.Height - 6 - spare} }

func (t *table) draw(a *app, at area, columns []column, rows int, row func(int) tableRow, ifEmpty string) {
	if rows == 0 {
		a.paragraph(2*a.margin(), at.y+2, line{ifEmpty, dim})
		return
	}
	titles := tableRow{style: dim}
	for _, c := range columns {
		titles.cells = append(titles.cells, c.title)
	}
	a.drawRow(at.y, at.width, columns, titles)
	t.clamp(rows)
	t.first = max(0, min(t.first, t.selected, rows-at.rows), t.selected-at.rows+1)
	for i := t.first; i < min(rows, t.first+at.rows); i++ {
		r, y := row(i), at.y+1+i-t.first
		if i == t.selected {
			r.style.BG, r.style.Bold = theme.Panel, true
			a.Fill(a.margin(), y, term.Size{Width: at.width - a.margin(), Height: 1}, ' ', r.style)
			a.Text(a.margin(), y, "►", term.Style{FG: theme.Accent, BG: theme.Panel})
		}
		a.drawRow(y, at.width, columns, r)
	}
}

func (a *app) drawRow(y, width int, columns []column, row tableRow) {
	x, gap := a.margin()+2, max(1, a.margin())
	for i, c := range columns {
		if c.width == 0 {
			continue
		}
		// A number is never cut: one that is too long takes from the column before it.
		if c.right && x+c.width <= width {
			a.rightAligned(x+c.width, y, row.cells[i], row.style)
		} else if x < width-1 {
			a.Text(x, y, clip(row.cells[i], min(c.width, width-x)), row.style)
		}
		x += c.width + gap
	}
}
