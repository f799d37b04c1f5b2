package cli

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// barWidth lets two bars fit beside a day's numbers, up to millions of runs.
const barWidth = 12

func bars(values []int) []string {
	highest := slices.Max(values)
	drawn := make([]string, len(values))
	for i, value := range values {
		drawn[i] = strings.Repeat("#", barLength(value, highest))
	}
	return drawn
}

// barLength rounds up, so that only 0 has no bar.
func barLength(value, highest int) int {
	return int(math.Ceil(float64(value*barWidth) / float64(max(highest, 1))))
}

// column is a title and its cells, all of one width.
// Charts use columns because [call.table] cannot align numbers to the right.
type column []string

func textColumn(title string, cells []string) column { return padded("%-*s", title, cells) }

func numberColumn(title string, values []int) column {
	cells := make([]string, len(values))
	for i, value := range values {
		cells[i] = strconv.Itoa(value)
	}
	return padded("%*s", title, cells)
}

func padded(format, title string, cells []string) column {
	c := append(column{title}, cells...)
	width := 0
	for _, cell := range c {
		width = max(width, len(cell))
	}
	for i, cell := range c {
		c[i] = fmt.Sprintf(format, width, cell)
	}
	return c
}

func lineOf(columns []column, i int) string {
	cells := make([]string, len(columns))
	for j, c := range columns {
		cells[j] = c[i]
	}
	return strings.Join(cells, "  ")
}

func widthOf(columns []column) int { return len(lineOf(columns, 0)) }

func sideBySide(columns ...column) string {
	lines := make([]string, len(columns[0]))
	for i := range lines {
		lines[i] = strings.TrimRight(lineOf(columns, i), " ")
	}
	return strings.Join(lines, "\n")
}
