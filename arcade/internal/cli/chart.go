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
	drawn, most := make([]string, len(values)), slices.Max(values)
	for i, value := range values {
		drawn[i] = strings.Repeat("#", scaled(value, most))
	}
	return drawn
}

// scaled rounds up, so that only 0 has no bar.
func scaled(value, most int) int {
	return int(math.Ceil(float64(value*barWidth) / float64(max(most, 1))))
}

// column is a title and its cells, all of one width. [call.table] cannot align numbers to the right.
type column []string

func texts(title string, cells []string) column { return padded("%-*s", title, cells) }

func numbers(title string, values []int) column {
	cells := make([]string, len(values))
	for i, value := range values {
		cells[i] = strconv.Itoa(value)
	}
	return padded("%*s", title, cells)
}

func padded(format, title string, cells []string) column {
	c, width := append(column{title}, cells...), 0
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
