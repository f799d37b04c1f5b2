package tui

import (
	"arcade.example/snake/arcade/internal/board"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/engine"
)

type column struct {
	title string
	width int
	right bool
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
func (t *table) move(a *app, code term.Code, rows int) bool {
	const pageStep = 10
	switch direction := a.direction(code); {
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
func (a *app) listArea(spare int) area { return area{3, a.Width - margin, a.Height - 6 - spare} }

func (t *table) draw(a *app, at area, columns []column, rows int, row func(int) tableRow, ifEmpty string) {
	if rows == 0 {
		for i, text := range wrap(ifEmpty, at.width-2*margin) {
			a.Text(margin+2, at.y+2+i, text, dim)
		}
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
			r.style.BG, r.style.Bold = board.Panel, true
			a.Fill(margin, y, term.Size{Width: at.width - margin, Height: 1}, ' ', r.style)
			a.Text(margin, y, "►", term.Style{FG: board.Accent, BG: board.Panel})
		}
		a.drawRow(y, at.width, columns, r)
	}
}

func (a *app) drawRow(y, width int, columns []column, row tableRow) {
	x := margin + 2
	for i, c := range columns {
		if text := clip(row.cells[i], min(c.width, width-x)); c.right && x+c.width <= width {
			a.rightAligned(x+c.width, y, text, row.style)
		} else if x < width-1 {
			a.Text(x, y, text, row.style)
		}
		x += c.width + 2
	}
}
