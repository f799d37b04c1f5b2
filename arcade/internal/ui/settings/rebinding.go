package settings

import (
	"fmt"
	"slices"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
)

// bindings are in the order of a [widget.Steering].
var bindings = [...]string{"up", "left", "down", "right", "pause"}

// reservedKeys have another use on a screen where steering works too.
var reservedKeys = map[term.Code]string{
	'p': "pause", ' ': "pause", 'q': "going back", 'm': "the menu", 'x': "ending a run", 'g': "the ghost",
	't': "the leaderboard", 'c': "sharing", 'n': "naming, and the next game", 'b': "bots",
	'y': "accepting a challenge", '?': "help", '+': "a replay's speed", '=': "a replay's speed",
	'-': "a replay's speed",
}

// rebinding asks for each key in turn. Nothing changes until the last, so any two can be swapped.
type rebinding struct {
	tui.Page
	session *session.Session
	chosen  []term.Code
	problem string
}

func (r *rebinding) Key(key term.Key) {
	code, binding := key.Code, bindings[len(r.chosen)]
	switch taken, use := slices.Index(r.chosen, code), reservedKeys[code]; {
	case code == term.MaybeEscape:
	case code == term.Escape:
		r.Back()
	case key.Char == 0 || term.TextWidth(string(code)) != 1:
		r.problem = "Choose a letter, a digit or a mark. The arrows always steer."
	case taken >= 0:
		r.problem = fmt.Sprintf("%s is already %s. Choose another.", widget.KeyName(code), bindings[taken])
	case use != "" && use != binding:
		r.problem = fmt.Sprintf("%s is for %s. Choose another.", widget.KeyName(code), use)
	default:
		r.chosen = append(r.chosen, code)
		r.problem = ""
	}
	if len(r.chosen) == len(bindings) {
		r.session.ChangeSettings(func(s *identity.Settings) { s.Keys = string(r.chosen) })
		r.Back()
	}
}

func (r *rebinding) Draw() {
	r.Heading("Keys")
	x, y := 2*r.Margin(), 3+r.Margin()/2
	for i, binding := range bindings {
		label := fmt.Sprintf("%-8s", widget.Capitalised(binding))
		switch {
		case i < len(r.chosen):
			r.Put(x, y+i, widget.Normal(label), widget.Strong(widget.KeyName(r.chosen[i])))
		case i == len(r.chosen):
			r.Put(x, y+i, widget.Accent(label), widget.Gold("◄ press a key"))
			r.Focus(x, y+i)
		default:
			r.Put(x, y+i, widget.Dim(label))
		}
	}
	r.Paragraph(x, y+len(bindings)+1, widget.Danger(r.problem))
	r.KeyBar(widget.Key("Esc", "cancel"))
}
