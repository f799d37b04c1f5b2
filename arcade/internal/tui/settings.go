package tui

import (
	"context"
	"slices"

	"arcade.example/snake/arcade/internal/board"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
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
	s, themes := &a.settings, board.Themes()
	layouts := []service.Layout{service.QWERTY, service.AZERTY, service.Dvorak}
	return &settingsPage{page: page{a}, rows: []setting{
		{"Theme", "The colours of every screen.", func() string { return board.ThemeNamed(s.Theme).Name }, func(step int) {
			s.Theme = themes[cycle(slices.Index(themes, board.ThemeNamed(s.Theme)), step, len(themes))].Name
		}},
		toggle("Plain look", "ASCII without colour, for any terminal or font.", &s.Plain),
		{"Keyboard", "Which letters steer. The arrows and HJKL always do.", func() string { return string(s.Layout) + ": " + a.steeringName() },
			func(step int) { s.Layout = layouts[cycle(slices.Index(layouts, s.Layout), step, len(layouts))] }},
		toggle("Ghost", "In the daily maze, today's leader runs beside you.", &s.Ghost),
		toggle("Spectators", "Others may watch your solo games.", &s.Spectators),
		toggle("Compensation", "A turn lands where you saw the head, however late it arrives, up to 250 ms.", &s.Compensation),
	}}
}

func (s *settingsPage) key(key term.Key) {
	step := s.sideways(key.Code)
	if key.Code == term.Enter || key.Code == ' ' {
		step = 1
	}
	switch {
	case isBack(key.Code):
		s.back()
	case s.move(s.app, key.Code, len(s.rows)):
	case step != 0:
		s.rows[s.selected].change(step)
		if s.chosenPalette() != s.Palette() {
			s.usePalette()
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
	s.table.draw(s.app, area{3, min(s.Width-margin, 46), len(s.rows)}, []column{{width: 14}, {width: 22}}, len(s.rows), func(i int) tableRow {
		value := s.rows[i].value()
		if i != s.selected {
			return tableRow{cells: []string{s.rows[i].name, "  " + value}}
		}
		return tableRow{[]string{s.rows[i].name, "◄ " + value + " ►"}, accent}
	}, "")
	for i, part := range wrap(s.rows[s.selected].about, s.Width-4*margin) {
		s.Text(2*margin, 11+i, part, dim)
	}
	board.DrawSample(s.Painter, 2*margin, 14)
	if s.self.Guest {
		s.Text(2*margin, 19, "As a guest, these last for this visit.", dim)
	}
	s.keyBar(hint{"←→", "change"}, hintMove, hintBack)
}
