package widget

import (
	"slices"

	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
)

// Column is a column of a table. One of width 0 is left out.
type Column struct {
	Title string
	Width int
	holds content
}

type content int

const (
	textCells content = iota
	numberCells
	nameCells
	timeCells
)

// TextColumn returns a left-aligned column.
func TextColumn(title string, width int) Column { return Column{title, width, textCells} }

// NameColumn shortens a name that is too wide.
func NameColumn(title string, width int) Column { return Column{title, width, nameCells} }

// TimeColumn has the sheet's zone in its title.
func TimeColumn(title string, width int) Column { return Column{title, width, timeCells} }

// NumberColumn is aligned to the right. A number that is too wide spills into the column before, and is never cut.
func NumberColumn(title string, width int) Column { return Column{title, width, numberCells} }

// Narrowed gives columns other widths in a narrow window.
func (s Sheet) Narrowed(columns []Column, widths ...int) []Column {
	if s.Narrow() {
		columns = slices.Clone(columns)
		for i, width := range widths {
			columns[i].Width = width
		}
	}
	return columns
}

// Row is a cell for each column.
type Row struct {
	Cells []string
	Style term.Style
}

// Cells returns a row in the normal style.
func Cells(cells ...string) Row { return Row{Cells: cells} }

// In gives a row the style that a function such as [Dim] gives to text.
func (r Row) In(tone func(string) Line) Row { return Row{r.Cells, tone("").Style} }

// titles is the row that heads some columns.
func (s Sheet) titles(columns []Column) (row Row) {
	for _, c := range columns {
		row.Cells = append(row.Cells, s.title(c))
	}
	return row.In(Dim)
}

func (s Sheet) title(c Column) string {
	if c.holds != timeCells {
		return c.Title
	}
	if both := c.Title + ", " + s.Zone.Place(); len(both) <= c.Width {
		return both
	}
	return s.Zone.Place()
}

// Table is a scrolling list with a selected row.
type Table struct {
	Selected int
	first    int // the top row that is shown
	height   int // the rows that there was room for
}

// CentreOn selects a row, and scrolls it to the middle.
func (t *Table) CentreOn(row int) {
	t.Selected = row
	t.first = row - t.height/2
}

// Move moves the selection for a key, and reports whether it was a movement key.
func (t *Table) Move(code term.Code, rows int) bool {
	const pageStep = 10
	steps := map[term.Code]int{
		term.Up: -1, term.Down: +1, term.PageUp: -pageStep, term.PageDown: +pageStep, term.Home: -rows, term.End: +rows,
	}
	step, moves := steps[code]
	t.Selected += step
	t.Clamp(rows)
	return moves
}

// Clamp keeps the selection among the rows.
func (t *Table) Clamp(rows int) { t.Selected = max(0, min(t.Selected, rows-1)) }

// List is a table's content and place.
type List struct {
	// Y is the row of the titles, End the column after the last, and Height the most rows below the titles.
	Y, End, Height int
	Columns        []Column
	Len            int
	Row            func(i int) Row
	IfEmpty        string
}

// TallPage is the canvas size for a page that is a long list.
var TallPage = term.Size{Width: term.DefaultSize.Width, Height: 40}

// PageList returns a list that fills the page below its heading, except for spare rows at the bottom.
func PageList[T any](s Sheet, spare int, columns []Column, items []T, row func(T) Row, ifEmpty string) List {
	return List{Y: 3, End: s.Width - s.Margin(), Height: s.Height - 6 - spare,
		Columns: columns, Len: len(items), Row: func(i int) Row { return row(items[i]) }, IfEmpty: ifEmpty}
}

// Draw scrolls as far as it takes to show the selected row.
func (t *Table) Draw(s Sheet, list List) {
	if list.Len == 0 {
		if s.Loading {
			list.IfEmpty = "Loading..."
		}
		s.Paragraph(2*s.Margin(), list.Y+2, Dim(list.IfEmpty))
		return
	}
	s.DrawRow(list.Y, list.End, list.Columns, s.titles(list.Columns))
	t.Clamp(list.Len)
	t.height = list.Height
	t.first = min(t.first, t.Selected, list.Len-list.Height) // scroll up to the selection, or to fill the page
	t.first = max(t.first, t.Selected-list.Height+1, 0)      // scroll down to the selection
	for i := t.first; i < min(list.Len, t.first+list.Height); i++ {
		row := list.Row(i)
		y := list.Y + 1 + i - t.first
		if i == t.Selected {
			row.Style.BG, row.Style.Bold = theme.Panel, true
			s.FillRect(Rect{s.Margin(), y, list.End - s.Margin(), 1}, Line{" ", row.Style})
			s.Focus(s.Margin()+2, y)
			s.Text(s.Margin(), y, "►", term.Style{FG: theme.Accent, BG: theme.Panel})
		}
		s.DrawRow(y, list.End, list.Columns, row)
	}
}

// DrawRow draws as much of a row as comes before column end.
func (s Sheet) DrawRow(y, end int, columns []Column, row Row) {
	x := s.Margin() + 2
	gap := max(1, s.Margin())
	for i, c := range columns {
		if c.Width == 0 {
			continue
		}
		cell := Line{row.Cells[i], row.Style}
		if c.holds == nameCells {
			cell.Text = names.Shorten(cell.Text, min(c.Width, end-x))
		}
		if c.holds == numberCells && x+c.Width <= end {
			s.PutRight(x+c.Width, y, cell)
		} else if x < end-1 {
			s.Put(x, y, cell.Clipped(min(c.Width, end-x)))
		}
		x += c.Width + gap
	}
}
