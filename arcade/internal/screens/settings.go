package screens

import (
	"fmt"
	"slices"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/scene"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
	"arcade.example/snake/arcade/internal/tui"
	"arcade.example/snake/arcade/internal/widget"
)

func steeringFor(layout identity.Layout) widget.Steering {
	switch layout {
	case identity.AZERTY:
		return widget.AZERTY
	case identity.Dvorak:
		return widget.Dvorak
	default:
		return widget.QWERTY
	}
}

// lookFor is what the terminal can show, unless the player knows better.
func lookFor(can term.Abilities, chosen identity.Settings) term.Look {
	if chosen.Plain {
		can.Depth = term.Plain
	}
	switch chosen.Characters {
	case identity.Unicode:
		can.Charset = term.Unicode
	case identity.ASCII:
		can.Charset = term.ASCII
	}
	return term.Look{Palette: theme.Named(chosen.Theme).Palette(can.Depth), Charset: can.Charset}
}

// setting is a row of the page, made for one copy of the settings.
type setting struct {
	name, about, value string
	change             func(step int)
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

func toggle(name, about string, on *bool) setting {
	return setting{name, about, onOff(*on), func(int) { *on = !*on }}
}

// choice takes a value that it does not know for the first.
func choice[T ~string](name, about string, value *T, options ...T) setting {
	chosen := max(0, slices.Index(options, *value))
	return setting{name, about, string(options[chosen]), func(step int) {
		*value = options[widget.Cycle(chosen, step, len(options))]
	}}
}

func settingRows(s *identity.Settings) []setting {
	var themes []string
	for _, t := range theme.All() {
		themes = append(themes, t.Name)
	}
	keyboard := choice("Keyboard", "Which letters steer. The arrows and HJKL always do.",
		&s.Layout, identity.QWERTY, identity.AZERTY, identity.Dvorak)
	keyboard.value += ": " + steeringFor(s.Layout).Name()
	return []setting{
		choice("Theme", "The colours of every screen.", &s.Theme, themes...),
		toggle("Plain look", "ASCII without colour, for any terminal or font.", &s.Plain),
		keyboard,
		toggle("Ghost", "In the daily maze, today's leader runs beside you.", &s.Ghost),
		toggle("Spectators", "Others may watch your solo games.", &s.Spectators),
		toggle("Compensation", "A turn lands where you saw the head, at up to 250 ms of lag.", &s.Compensation),
		choice("Characters", "Choose ASCII if lines or blocks look wrong. Auto follows your locale.",
			&s.Characters, identity.Auto, identity.Unicode, identity.ASCII),
	}
}

type settings struct {
	tui.Page
	widget.Table
	visit *presence.Visit
}

func (s *settings) rows() []setting { return settingRows(new(s.visit.Settings())) }

func (s *settings) Key(key term.Key) {
	step := s.Steering.Sideways(key)
	if key.Code == term.Enter || key.Code == ' ' {
		step = 1
	}
	switch {
	case widget.IsBack(key.Code):
		s.Back()
	case s.Move(s.Steering.Arrow(key), len(s.rows())):
	case step != 0:
		s.visit.ChangeSettings(func(chosen *identity.Settings) { settingRows(chosen)[s.Selected].change(step) })
	}
}

func (s *settings) Draw() {
	s.Heading("Settings")
	rows, x, gap := s.rows(), 2*s.Margin(), 1
	if s.Height < scene.Full.Solo().Height {
		gap = 0
	}
	list := widget.List{Y: 2 + gap, End: min(s.Width-s.Margin(), 46), Height: len(rows), Len: len(rows),
		Columns: s.Narrowed([]widget.Column{{Width: 14}, {Width: 22}}, s.Width-2, 0),
		Row:     func(i int) widget.Row { return s.row(rows[i], i == s.Selected) }}
	s.Table.Draw(s.Sheet, list)
	y := list.Y + 1 + list.Height + gap
	s.Paragraph(x, y, widget.Dim(rows[s.Selected].about))
	sample := scene.Place{X: x, Y: y + 3}
	if s.Narrow() || gap == 0 {
		sample.Scale = scene.Compact(s.Look())
	}
	if below := sample.Y + sample.Sample().Height; below < s.Height {
		scene.DrawSample(s.Painter, sample)
		if s.visit.Self().Guest {
			note := s.Either("As a guest, these last for this visit.", "For this visit only.")
			s.Paragraph(x, below+gap, widget.Dim(note))
		}
	}
	s.KeyBar(widget.Key("←→", "change"), widget.MoveKeys, widget.BackKey)
}

func (s *settings) row(of setting, selected bool) widget.Row {
	row := widget.Cells(of.name, "  "+of.value)
	if selected {
		row = widget.Cells(of.name, "◄ "+of.value+" ►").In(widget.Accent)
	}
	if s.Narrow() {
		row.Cells[0] = fmt.Sprintf("%s%*s", of.name, s.Width-3-len(of.name), of.value)
	}
	return row
}
