package widget

import (
	"strings"

	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
)

// Prompt asks for a line of text over a page.
type Prompt struct {
	Title, Help string
	Limit       int
	// Submit is called with the text on Enter. The prompt then ignores keys until Accept or Reject is called.
	Submit func(p *Prompt, text string)
	// Tab, if set, is called for the Tab key, and TabDoes describes that in the hints.
	Tab     func(*Prompt)
	TabDoes string

	field         field
	problem       string
	waiting, done bool
}

// Open is true until the prompt is accepted or cancelled. A nil Prompt is not open.
func (p *Prompt) Open() bool { return p != nil && !p.done }

// Accept closes the prompt.
func (p *Prompt) Accept() { p.done = true }

// Reject shows the problem, and lets the text be edited again.
func (p *Prompt) Reject(problem string) {
	p.problem = Capitalised(problem)
	p.waiting = false
}

// Key takes every key while the prompt is open.
func (p *Prompt) Key(key term.Key) {
	if key.Pasted && (key.Code == term.Enter || key.Code == term.Tab) {
		key = term.Key{Char: ' '}
	}
	switch {
	case p.waiting:
	case key.Char != 0 && len(p.field.text) < p.Limit:
		p.field.insert(key.Char)
		p.problem = ""
	case key.Char != 0:
		p.problem = "The limit is " + Plural(p.Limit, "character")
	case key.Code == term.Escape:
		p.done = true
	case key.Code == term.Enter:
		p.waiting = true
		p.Submit(p, strings.TrimSpace(string(p.field.text)))
	case key.Code == term.Tab && p.Tab != nil:
		p.Tab(p)
	default:
		p.field.edit(key.Code)
	}
}

// Draw lays the prompt over what is on the sheet.
func (p *Prompt) Draw(s Sheet) {
	if s.Narrow() { // only scraps of the page would show around it
		s.Clear()
	}
	below := Dim(p.Help)
	if p.problem != "" {
		below = Danger(p.problem)
	}
	const otherRows = 7
	inner := min(s.Width, 64) - 4
	title := Wrap(inner, Accent(p.Title))
	rows := Wrap(inner, below)
	size := term.Size{Width: inner + 4, Height: min(otherRows+max(3, len(rows)), s.Height)}
	y := min(6, (s.Height-size.Height)/2)
	x := s.Box(y, size, term.Style{FG: theme.Accent}) + 2
	for i, row := range title[:min(len(title), 2)] {
		s.Put(x, y+1+i, row)
	}
	p.field.draw(s, Rect{x, y + 3, inner, 1})
	for i, row := range rows[:min(len(rows), size.Height-otherRows)] {
		s.Put(x, y+5+i, row)
	}
	hints := []Hint{{"Enter", s.ByWidth("confirm", "OK")}}
	if p.Tab != nil {
		hints = append(hints, Hint{"Tab", p.TabDoes})
	}
	s.KeyRow(y+size.Height-2, inner, append(hints, Hint{"Esc", "cancel"})...)
}
