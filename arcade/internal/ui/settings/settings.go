// Package settings holds the pages on which a player makes their choices, and says what those mean for a screen.
package settings

import (
	"unicode/utf8"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/scene"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
)

// Steering is the keys that the player has chosen.
func Steering(s identity.Settings) widget.Steering {
	switch {
	case utf8.RuneCountInString(s.Keys) == len(bindings):
		return widget.Steering(s.Keys)
	case s.Layout == identity.AZERTY:
		return widget.AZERTY
	case s.Layout == identity.Dvorak:
		return widget.Dvorak
	case s.Layout == identity.Colemak:
		return widget.Colemak
	}
	return widget.QWERTY
}

// Skin is the colours that the player has chosen for their snake.
func Skin(s identity.Settings) scene.Skin {
	return scene.Skin{Body: theme.Skin(s.Snake), Stripe: theme.Skin(s.Stripes)}
}

// Look is what the terminal can show, unless the player knows better.
func Look(can term.Capabilities, chosen identity.Settings) term.Look {
	if chosen.Plain {
		can.Depth = term.Plain
	}
	switch chosen.Characters {
	case identity.Unicode:
		can.Charset = term.Unicode
	case identity.ASCII:
		can.Charset = term.ASCII
	}
	colours := theme.Named(chosen.Theme)
	return term.Look{Palette: colours.Palette(can.Depth), Charset: can.Charset, Patterns: colours.Patterns}
}

func settingRows(s *identity.Settings) []setting {
	var themes []string
	for _, t := range theme.All() {
		themes = append(themes, t.Name)
	}
	return []setting{
		choice("Theme", "The colours of every screen.", &s.Theme, themes...),
		lookRow(s),
		choice("Snake", "Your snake's colour, in solo games.", &s.Snake, append([]string{"theme's"}, theme.Skins()...)...),
		choice("Stripes", "A second colour for it.", &s.Stripes, append([]string{"none"}, theme.Skins()...)...),
		toggle("Effects", "The flash, the +1 and the bulge of a meal; the frame's colour; confetti.", &s.Effects),
		keysRow(s),
		toggle("Ghost", "In the daily maze, today's leader runs beside you.", &s.Ghost),
		toggle("Spectators", "Others may see that you are here, and watch your solo games.", &s.Spectators),
		toggle("Compensation", "A turn lands where you saw the head, at up to 250 ms of lag.", &s.Compensation),
		choice("Challenges", "Who may ask you to a match. Nobody can while Spectators is off.",
			&s.Challengers, identity.Anyone, identity.Groupmates, identity.Nobody),
	}
}

// lookRow is one choice, which is stored as two settings.
func lookRow(s *identity.Settings) setting {
	const plain identity.Characters = "plain"
	look := s.Characters
	if s.Plain {
		look = plain
	}
	row := choice("Look", "Choose ASCII if lines look wrong. Plain is ASCII without colour.",
		&look, identity.Auto, plain, identity.ASCII, identity.Unicode)
	next := row.change
	row.change = func(step int) {
		next(step)
		s.Plain = look == plain
		if !s.Plain {
			s.Characters = look
		}
	}
	return row
}

// keysRow steps through the layouts. It shows the player's own keys instead, if they have chosen any.
func keysRow(s *identity.Settings) setting {
	row := choice("Keys", "Which letters steer, beside the arrows. Enter chooses your own.",
		&s.Layout, identity.QWERTY, identity.AZERTY, identity.Dvorak, identity.Colemak)
	row.rebinds = true
	keys := Steering(*s)
	row.value += ": " + keys.Name()
	if s.Keys != "" {
		row.value = keys.Name() + ", " + widget.KeyName(keys.Pause())
	}
	return row
}

type page struct {
	tui.Page
	widget.Table
	session *session.Session
}

// New returns the page of settings.
func New(p tui.Page, s *session.Session) tui.Screen { return &page{Page: p, session: s} }

func (s *page) rows() []setting { return settingRows(new(s.session.Settings())) }

func (s *page) Key(key term.Key) {
	step := s.Steering.Sideways(key)
	chooses := key.Code == term.Enter || key.Code == ' '
	if chooses {
		step = 1
	}
	switch {
	case widget.IsBack(key.Code):
		s.Back()
	case s.Move(s.Steering.Arrow(key), len(s.rows())):
	case chooses && s.rows()[s.Selected].rebinds:
		s.Push(&rebinding{Page: s.Page, session: s.session})
	case step != 0 && s.rows()[s.Selected].rebinds && s.session.Settings().Keys != "":
		s.Confirm("Give up your own keys?", func() {
			s.session.ChangeSettings(func(chosen *identity.Settings) { chosen.Keys = "" })
		})
	case step != 0:
		s.session.ChangeSettings(func(chosen *identity.Settings) { settingRows(chosen)[s.Selected].change(step) })
	}
}

func (s *page) Draw() {
	s.Heading("Settings")
	rows, x := s.rows(), 2*s.Margin()
	y := drawChoices(s.Sheet, &s.Table, rows)
	about := rows[s.Selected].about
	if s.session.Self().Guest {
		about += s.ByWidth(" As a guest, these last for this visit.", " For this visit only.")
	}
	s.Paragraph(x, y, widget.Dim(about))
	sample := scene.Place{X: x, Y: y + 2}
	if s.Narrow() {
		sample.Y, sample.Scale = y+aboutRows+1, scene.Compact(s.Look())
	}
	if sample.Y+sample.Sample().Height < s.Height {
		scene.DrawSample(s.Painter, sample, Skin(s.session.Settings()))
	}
	s.KeyBar(widget.Key("←→", "change"), widget.MoveKeys, widget.BackKey)
}
