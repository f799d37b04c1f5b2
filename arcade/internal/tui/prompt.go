package tui

import (
	"arcade.example/snake/arcade/internal/board"
	"arcade.example/snake/arcade/internal/term"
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

	text    []rune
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

func (p *prompt) key(code term.Code) {
	switch {
	case p.waiting:
	case code == term.Escape:
		p.accept()
	case code == term.Enter:
		p.waiting = true
		p.submit(p, string(p.text))
	case code == term.Tab && p.tab != nil:
		p.tab(p)
	case code == term.Backspace:
		p.text = p.text[:max(0, len(p.text)-1)]
	case code == term.CtrlU:
		p.text = nil
	case code.Printable() && len(p.text) < p.limit:
		p.text, p.problem = append(p.text, rune(code)), ""
	case code.Printable():
		p.problem = "The limit is " + counted(p.limit, "character")
	}
}

func (p *prompt) draw() {
	if p == nil {
		return
	}
	const y = 6
	size := term.Size{Width: min(p.Width, 64), Height: 10}
	x, inner := p.box(y, size, term.Style{FG: board.Accent})+2, size.Width-4
	p.Text(x, y+1, clip(p.title, inner), accent)

	field, shown := term.Style{BG: board.Panel}, p.text
	for term.TextWidth(string(shown)) > inner-3 {
		shown = shown[1:]
	}
	p.Fill(x, y+3, term.Size{Width: inner, Height: 1}, ' ', field)
	p.Text(p.Text(x, y+3, "> "+string(shown), field), y+3, "_", term.Style{FG: board.Accent, BG: board.Panel})

	below := line{p.help, dim}
	if p.problem != "" {
		below = line{p.problem, danger}
	}
	parts := wrap(below.text, inner)
	for i, part := range parts[:min(len(parts), 3)] {
		p.Text(x, y+5+i, part, below.style)
	}
	if p.tab != nil {
		p.keyRow(y+8, hint{"Enter", "confirm"}, hint{"Tab", p.tabDoes}, hint{"Esc", "cancel"})
	} else {
		p.keyRow(y+8, hint{"Enter", "confirm"}, hint{"Esc", "cancel"})
	}
}
