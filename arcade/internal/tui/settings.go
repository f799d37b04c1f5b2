package tui

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/scene"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
)

type setting struct {
	name, about string
	value       func() string
	change      func(step int)
}

type settingsPage struct {
	page
	table
	rows []setting
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

func toggle(name, about string, on *bool) setting {
	return setting{name, about, func() string { return onOff(*on) }, func(int) { *on = !*on }}
}

func newSettings(a *app) *settingsPage {
	s, themes := &a.settings, theme.All()
	layouts := []identity.Layout{identity.QWERTY, identity.AZERTY, identity.Dvorak}
	characters := []identity.Characters{"", identity.Unicode, identity.ASCII}
	return &settingsPage{page: page{a}, rows: []setting{
		{"Theme", "The colours of every screen.", func() string { return theme.Named(s.Theme).Name }, func(step int) {
			s.Theme = themes[cycle(slices.Index(themes, theme.Named(s.Theme)), step, len(themes))].Name
		}},
		toggle("Plain look", "ASCII without colour, for any terminal or font.", &s.Plain),
		{"Keyboard", "Which letters steer. The arrows and HJKL always do.", func() string { return string(s.Layout) + ": " + a.steeringName() },
			func(step int) { s.Layout = layouts[cycle(slices.Index(layouts, s.Layout), step, len(layouts))] }},
		toggle("Ghost", "In the daily maze, today's leader runs beside you.", &s.Ghost),
		toggle("Spectators", "Others may watch your solo games.", &s.Spectators),
		toggle("Compensation", "A turn lands where you saw the head, at up to 250 ms of lag.", &s.Compensation),
		{"Characters", "Choose ASCII if lines or blocks look wrong. Auto follows your locale.",
			func() string { return cmp.Or(string(s.Characters), "auto") },
			func(step int) {
				s.Characters = characters[cycle(slices.Index(characters, s.Characters), step, len(characters))]
			}},
	}}
}

// chosenLook is what the terminal can show, unless the player knows better.
func (a *app) chosenLook() term.Look {
	can := a.Client.Abilities()
	if a.settings.Plain {
		can.Depth = term.Plain
	}
	switch a.settings.Characters {
	case identity.Unicode:
		can.Charset = term.Unicode
	case identity.ASCII:
		can.Charset = term.ASCII
	}
	return term.Look{Palette: theme.Named(a.settings.Theme).Palette(can.Depth), Charset: can.Charset}
}

func (a *app) useLook() {
	a.SetLook(a.chosenLook())
	a.stale = true
}

func (s *settingsPage) key(key term.Key) {
	step := s.sideways(key)
	if key.Code == term.Enter || key.Code == ' ' {
		step = 1
	}
	switch {
	case isBack(key.Code):
		s.back()
	case s.move(s.app, key, len(s.rows)):
	case step != 0:
		s.rows[s.selected].change(step)
		if s.chosenLook() != s.Look() {
			s.useLook()
		}
		s.keepSettings()
	}
}

// keepSettings stores the settings, unless they are a guest's.
func (a *app) keepSettings() {
	if settings := a.settings; !a.self.Guest {
		act(a, forSettings, func(ctx context.Context) error { return a.Service.SaveSettings(ctx, a.Actor, settings) },
			func() {}, func(why string) { a.complain("settings not saved: " + why) })
	}
}

func (s *settingsPage) draw() {
	s.heading("Settings")
	x, at, gap := 2*s.margin(), area{3, min(s.Width-s.margin(), 46), len(s.rows)}, 1
	if s.Height < scene.Full.Solo().Height {
		at.y, gap = 2, 0
	}
	s.table.draw(s.app, at, s.narrowed([]column{{width: 14}, {width: 22}}, s.Width-2, 0), len(s.rows), s.row, "")
	y := at.y + 1 + at.rows + gap
	s.paragraph(x, y, line{s.rows[s.selected].about, dim})
	sample := scene.Place{X: x, Y: y + 3}
	if s.narrow() || gap == 0 {
		sample.Scale = scene.Compact(s.Look())
	}
	if below := sample.Y + sample.Sample().Height; below < s.Height {
		scene.DrawSample(s.Painter, sample)
		if s.self.Guest {
			s.paragraph(x, below+gap, line{s.either("As a guest, these last for this visit.", "For this visit only."), dim})
		}
	}
	s.keyBar(hint{"←→", "change"}, hintMove, hintBack)
}

func (s *settingsPage) row(i int) tableRow {
	name, value := s.rows[i].name, s.rows[i].value()
	row := tableRow{cells: []string{name, "  " + value}}
	if i == s.selected {
		row = tableRow{[]string{name, "◄ " + value + " ►"}, accent}
	}
	if s.narrow() {
		row.cells[0] = fmt.Sprintf("%s%*s", name, s.Width-3-len(name), value)
	}
	return row
}
