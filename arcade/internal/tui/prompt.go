package tui

import (
	"strings"

	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
)

// prompt asks for a line of text over the top screen.
type prompt struct {
	*app
	title, help string
	limit       int
	// submit gets the text. The prompt stays until accept is called, or reject with the reason.
	submit func(p *prompt, text string)
	// tab, if set, is what the Tab key does.
	tab     func(*prompt)
	tabDoes string

	field   field
	problem string
	waiting bool
}

func (a *app) ask(p *prompt) { p.app, a.prompt = a, p }

func (p *prompt) accept() {
	if p.prompt == p {
		p.prompt, p.stale = nil, true
	}
}

func (p *prompt) reject(problem string) { p.problem, p.waiting = capitalised(problem), false }

func (p *prompt) key(key term.Key) {
	if key.Pasted && (key.Code == term.Enter || key.Code == term.Tab) {
		key = term.Key{Char: ' '}
	}
	switch {
	case p.waiting:
	case key.Char != 0 && len(p.field.text) < p.limit:
		p.field.insert(key.Char)
		p.problem = ""
	case key.Char != 0:
		p.problem = "The limit is " + counted(p.limit, "character")
	case key.Code == term.Escape:
		p.accept()
	case key.Code == term.Enter:
		p.waiting = true
		p.submit(p, strings.TrimSpace(string(p.field.text)))
	case key.Code == term.Tab && p.tab != nil:
		p.tab(p)
	default:
		p.field.edit(key.Code)
	}
}

func (p *prompt) draw() {
	if p == nil {
		return
	}
	if p.narrow() { // only scraps of the screen would show around it
		p.Clear()
	}
	below := line{p.help, dim}
	if p.problem != "" {
		below = line{p.problem, danger}
	}
	const otherRows = 7
	inner := min(p.Width, 64) - 4
	title, parts := line{p.title, accent}.wrapped(inner), below.wrapped(inner)
	size := term.Size{Width: inner + 4, Height: min(otherRows+max(3, len(parts)), p.Height)}
	y := min(6, (p.Height-size.Height)/2)
	x := p.box(y, size, term.Style{FG: theme.Accent}) + 2
	for i, part := range title[:min(len(title), 2)] {
		p.Text(x, y+1+i, part.text, part.style)
	}
	p.field.draw(p.app, x, y+3, inner)
	for i, part := range parts[:min(len(parts), size.Height-otherRows)] {
		p.Text(x, y+5+i, part.text, part.style)
	}
	hints := []hint{{"Enter", p.either("confirm", "OK")}}
	if p.tab != nil {
		hints = append(hints, hint{"Tab", p.tabDoes})
	}
	p.keyRow(y+size.Height-2, inner, append(hints, hint{"Esc", "cancel"})...)
}
