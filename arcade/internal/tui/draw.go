package tui

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"arcade.example/snake/arcade/internal/scene"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
)

var (
	normal  = term.Style{}
	strong  = term.Style{Bold: true}
	dim     = term.Style{FG: theme.Dim}
	accent  = term.Style{FG: theme.Accent, Bold: true}
	gold    = term.Style{FG: theme.Gold, Bold: true}
	danger  = term.Style{FG: theme.Danger, Bold: true}
	outline = term.Style{FG: theme.Wall}
)

// leastWindow holds every page.
var leastWindow = term.Size{Width: 26, Height: 14}

// narrow is true when pages do without margins and some of their columns.
func (a *app) narrow() bool { return a.Width < scene.Full.Solo().Width }

// margin is the first column of a page's text.
func (a *app) margin() int {
	if a.narrow() {
		return 0
	}
	return 2
}

// either picks the words for the window.
func (a *app) either(wide, narrow string) string {
	if a.narrow() {
		return narrow
	}
	return wide
}

type rect struct {
	x, y int
	term.Size
}

func (a *app) wholeRow(y int) rect { return rect{0, y, term.Size{Width: a.Width, Height: 1}} }

// line is text in one style.
type line struct {
	text  string
	style term.Style
}

// wrapped breaks a line that is too wide, at its dots if it has any.
func (l line) wrapped(width int) (lines []line) {
	if term.TextWidth(l.text) <= width {
		return []line{l}
	}
	for _, text := range wrap(strings.ReplaceAll(l.text, " · ", "\n"), width) {
		lines = append(lines, line{text, l.style})
	}
	return lines
}

func wrapAll(lines []line, width int) (rows []line) {
	for _, l := range lines {
		rows = append(rows, l.wrapped(width)...)
	}
	return rows
}

// hint names a key and what it does.
type hint struct{ key, does string }

var (
	hintMove = hint{"↑↓", "move"}
	hintBack = hint{"q", "back"}
)

func (a *app) centre(y int, text string, style term.Style) {
	text = clip(text, a.Width)
	a.Text((a.Width-term.TextWidth(text))/2, y, text, style)
}

// centreLines wraps lines from row y. It leaves out any that would reach the key bar, and returns the next free row.
func (a *app) centreLines(y int, lines ...line) int {
	for _, l := range lines {
		if parts := l.wrapped(a.Width); y+len(parts) < a.Height {
			for _, part := range parts {
				a.centre(y, part.text, part.style)
				y++
			}
		}
	}
	return y
}

// paragraph wraps a line between column x and the margin, as far as the key bar.
func (a *app) paragraph(x, y int, l line) {
	for i, part := range l.wrapped(a.Width - x - a.margin()) {
		if y+i < a.Height-1 {
			a.Text(x, y+i, part.text, part.style)
		}
	}
}

func (a *app) rightAligned(end, y int, text string, style term.Style) {
	a.Text(end-term.TextWidth(text), y, text, style)
}

func (a *app) rule(y int) {
	a.Fill(a.margin(), y, term.Size{Width: a.Width - 2*a.margin(), Height: 1}, '─', outline)
}

// heading starts a page, and returns the column after its title.
func (a *app) heading(title string) int {
	a.rule(2)
	return a.Text(a.margin(), 1, strings.ToUpper(title), accent)
}

// tabs marks the chosen name with more than colour.
func (a *app) tabs(x, y int, names []string, chosen int) {
	for i, name := range names {
		switch {
		case i != chosen:
			x = a.Text(x, y, " "+name+" ", dim)
		case a.Look().Plain():
			x = a.Text(x, y, "<"+name+">", normal)
		default:
			x = a.Text(x, y, " "+name+" ", term.Style{FG: theme.Accent, Reverse: true})
		}
	}
}

// keyBar lists keys along the bottom row.
func (a *app) keyBar(hints ...hint) { a.keyRow(a.Height-1, a.Width, hints...) }

// keyRow centres hints, and drops those before the last one until the rest fit the room.
func (a *app) keyRow(y, room int, hints ...hint) {
	const gap = 2
	width := -gap
	for _, h := range hints {
		width += term.TextWidth(h.key) + 1 + len(h.does) + gap
	}
	if n := len(hints); width > room && n > 1 {
		a.keyRow(y, room, append(hints[:n-2:n-2], hints[n-1])...)
		return
	}
	x, padded := (a.Width-width)/2, min(width+2, room)
	a.Fill((a.Width-padded)/2, y, term.Size{Width: padded, Height: 1}, ' ', normal)
	for _, h := range hints {
		x = a.Text(a.Text(x, y, h.key, strong), y, " "+h.does, dim) + gap
	}
}

// box clears a rectangle in the middle of the width and outlines it. It returns its left column.
func (a *app) box(y int, size term.Size, edge term.Style) int {
	x, inner := (a.Width-size.Width)/2, strings.Repeat("─", size.Width-2)
	a.Fill(x, y, size, '│', edge)
	a.Fill(x+1, y, term.Size{Width: size.Width - 2, Height: size.Height}, ' ', normal)
	a.Text(x, y, "┌"+inner+"┐", edge)
	a.Text(x, y+size.Height-1, "└"+inner+"┘", edge)
	return x
}

func (a *app) drawTooSmall() {
	need, have := a.top().needs(), a.Window()
	lines := []line{{"Window too small", gold}, {fmt.Sprintf("need %dx%d", need.Width, need.Height), normal},
		{fmt.Sprintf("have %dx%d", have.Width, have.Height), normal}, {"Ctrl+C leaves", dim}}
	for i, l := range lines {
		a.centre(max(0, (a.Height-len(lines))/2)+i, l.text, l.style)
	}
}

func clip(text string, width int) string {
	if term.TextWidth(text) <= width {
		return text
	}
	return ansi.Truncate(text, max(width, 0), "~")
}

func wrap(text string, width int) []string { return strings.Split(ansi.Wrap(text, width, ""), "\n") }

func capitalised[T ~string](text T) string {
	first, size := utf8.DecodeRuneInString(string(text))
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + string(text[size:])
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func when(t time.Time) string {
	if t.IsZero() {
		return "-"
	}
	return t.UTC().Format("2006-01-02 15:04")
}
