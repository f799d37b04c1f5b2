// Package widget holds what screens are drawn from: text, key bars, cards, tables and prompts.
// It knows no game and no service.
package widget

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
)

// Line is text in one style. The zero Line is an empty row.
type Line struct {
	Text  string
	Style term.Style
}

// Normal is most text.
func Normal(text string) Line { return Line{Text: text} }

// Strong is for names, keys and the score.
func Strong(text string) Line { return Line{text, term.Style{Bold: true}} }

// Dim is for labels and asides.
func Dim(text string) Line { return Line{text, term.Style{FG: theme.Dim}} }

// Accent is for titles, and what is chosen.
func Accent(text string) Line { return Line{text, term.Style{FG: theme.Accent, Bold: true}} }

// Gold is for good news, and what must be seen.
func Gold(text string) Line { return Line{text, term.Style{FG: theme.Gold, Bold: true}} }

// Danger is for bad news.
func Danger(text string) Line { return Line{text, term.Style{FG: theme.Danger, Bold: true}} }

// Inked is text in a colour, without bold.
func Inked(ink term.Ink, text string) Line { return Line{text, term.Style{FG: ink}} }

// Padded has a blank on each side, to stand out from a picture.
func (l Line) Padded() Line { return Line{" " + l.Text + " ", l.Style} }

// Clipped cuts a line that is too wide, and marks the cut.
func (l Line) Clipped(width int) Line {
	if term.TextWidth(l.Text) > width {
		l.Text = ansi.Truncate(l.Text, max(width, 0), "~")
	}
	return l
}

// Wrap breaks each line that is too wide, at each " · " and then between words.
func Wrap(width int, lines ...Line) (rows []Line) {
	for _, l := range lines {
		if term.TextWidth(l.Text) > width {
			l.Text = ansi.Wrap(strings.ReplaceAll(l.Text, " · ", "\n"), width, "")
		}
		for text := range strings.SplitSeq(l.Text, "\n") {
			rows = append(rows, Line{text, l.Style})
		}
	}
	return rows
}

// Capitalised makes a capital of the first letter.
func Capitalised[T ~string](text T) string {
	first, size := utf8.DecodeRuneInString(string(text))
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + string(text[size:])
}

// Plural gives "1 run" or "2 runs".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Clock gives a length of time as minutes and seconds.
func Clock(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", d/time.Minute, d%time.Minute/time.Second)
}
