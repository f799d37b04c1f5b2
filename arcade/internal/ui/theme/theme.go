// Package theme holds the colours of every screen.
package theme

import (
	"image/color"
	"slices"

	"github.com/charmbracelet/x/ansi"

	"arcade.example/snake/arcade/internal/ui/term"
)

// The inks that every theme defines.
const (
	Text term.Ink = iota
	Dim
	Accent
	Gold
	Danger
	Panel
	Wall
	Floor
	Faded
	Ghost
	Apple
	Head
	Flash
	// Body is the first of the snake's Shades.
	Body
	// Seat is the first of the body colours in versus, and SeatHead the first of their heads. Each has Seats inks.
	Seat     = Body + Shades
	SeatHead = Seat + Seats
	// skin is the first of the colours that a player may choose.
	skin = SeatHead + Seats
)

const (
	// Shades is how many shades a snake's body has.
	Shades = 4
	// Seats is how many snakes have colours of their own in versus.
	Seats = 6
	// inks is how many inks a theme lists. The rest are derived.
	inks = int(SeatHead)
)

// skins are the colours that a player may choose. Each has a version for dark backgrounds and one for light.
var skins = []struct {
	name        string
	dark, light term.Color
}{
	{"green", term.Color{RGB: 0x5fd75f, Basic: 10}, term.Color{RGB: 0x008700, Basic: 2}},
	{"blue", term.Color{RGB: 0x5fafff, Basic: 12}, term.Color{RGB: 0x005fd7, Basic: 4}},
	{"orange", term.Color{RGB: 0xff9f40, Basic: 3}, term.Color{RGB: 0xaf5f00, Basic: 3}},
	{"purple", term.Color{RGB: 0xd787ff, Basic: 5}, term.Color{RGB: 0x8700af, Basic: 5}},
	{"cyan", term.Color{RGB: 0x5fd7d7, Basic: 14}, term.Color{RGB: 0x008787, Basic: 6}},
	{"pink", term.Color{RGB: 0xff87af, Basic: 13}, term.Color{RGB: 0xd7005f, Basic: 13}},
	{"grey", term.Color{RGB: 0xbcbcbc, Basic: 7}, term.Color{RGB: 0x585858, Basic: 8}},
}

// Skins names the colours that a snake can have in any theme.
func Skins() (names []string) {
	for _, s := range skins {
		names = append(names, s.name)
	}
	return names
}

// Skin returns the ink of a colour from [Skins], or 0 for any other name.
func Skin(name string) term.Ink {
	for i, s := range skins {
		if s.name == name {
			return skin + term.Ink(i)
		}
	}
	return 0
}

// Theme is a set of colours. It paints its own background, so it reads the
// same on a white terminal as on a black one.
type Theme struct {
	Name string
	// Patterns is true if snakes need patterns, because colour alone may not tell them apart in this theme.
	Patterns bool
	// Colors is the palette for images. It is indexed by ink, except that index 0 is the background.
	Colors   color.Palette
	palettes [term.TrueColor + 1]*term.Palette
}

// Palette returns the theme for a terminal of that depth.
func (t *Theme) Palette(depth term.Depth) *term.Palette { return t.palettes[depth] }

type (
	rgbInks   [inks]uint32
	basicInks [inks]ansi.BasicColor
)

func newTheme(name string, background term.Color, rgb rgbInks, basic basicInks) *Theme {
	colors := make([]term.Color, inks)
	for i := range colors {
		colors[i] = term.Color{RGB: rgb[i], Basic: basic[i]}
	}
	for seat := range term.Ink(Seats) {
		colors = append(colors, term.Color{RGB: headColor(rgb[Text], rgb[Seat+seat]), Basic: basic[Text]})
	}
	for _, s := range skins {
		if background.Basic == ansi.Black {
			colors = append(colors, s.dark)
		} else {
			colors = append(colors, s.light)
		}
	}
	t := &Theme{Name: name}
	for _, c := range slices.Concat([]term.Color{background}, colors[1:]) {
		t.Colors = append(t.Colors, color.RGBA{uint8(c.RGB >> 16), uint8(c.RGB >> 8), uint8(c.RGB), 0xff})
	}
	for depth := range t.palettes {
		t.palettes[depth] = term.NewPalette(term.Depth(depth), background, colors)
	}
	return t
}

// headColor mixes three parts of the text's colour with two of the body's.
func headColor(text, body uint32) uint32 {
	var mixed uint32
	for shift := 0; shift < 24; shift += 8 {
		channel := (3*(text>>shift&0xff) + 2*(body>>shift&0xff)) / 5
		mixed |= channel << shift
	}
	return mixed
}

func (t *Theme) patterned() *Theme {
	t.Patterns = true
	return t
}

// Each theme's rows are: text, dim, accent, gold, danger, panel; wall, floor,
// faded, ghost, apple, head, flash; the body's shades; the seats.
var themes = []*Theme{
	newTheme("night", term.Color{RGB: 0x121216}, rgbInks{
		0xe4e4e4, 0x8a8f9a, 0x5fd787, 0xffd75f, 0xff5f5f, 0x303030,
		0x4a5080, 0x3a3c44, 0x6c7086, 0xaf87ff, 0xff5f5f, 0xd7ff87, 0xffffff,
		0x5fd75f, 0x3cd787, 0x00c8a0, 0x00af9b,
		0x5fd75f, 0x5fafff, 0xffaf5f, 0xd787ff, 0x5fd7d7, 0xff87af,
	}, basicInks{15, 7, 10, 11, 9, 0, 4, 8, 8, 13, 9, 11, 15, 10, 10, 2, 2, 10, 12, 11, 13, 14, 9}),
	newTheme("light", term.Color{RGB: 0xf6f4ee, Basic: ansi.BrightWhite}, rgbInks{
		0x26262a, 0x62626a, 0x00703c, 0x8f5a00, 0xc81e1e, 0xdedcd6,
		0x8787af, 0xc0beb8, 0x9e9ea8, 0x8700d7, 0xd70000, 0x004b28, 0xd75f00,
		0x28a046, 0x14965f, 0x008c78, 0x008787,
		0x008700, 0x005fd7, 0xaf5f00, 0x8700af, 0x008787, 0xd7005f,
	}, basicInks{0, 8, 2, 5, 1, 15, 8, 7, 8, 5, 1, 0, 3, 2, 2, 2, 2, 2, 4, 3, 5, 6, 1}),
	newTheme("high-contrast", term.Color{}, rgbInks{
		0xffffff, 0xd0d0d0, 0x00ffff, 0xffff00, 0xff87d7, 0x303030,
		0x8a8a8a, 0x6c6c6c, 0x9e9e9e, 0xff87ff, 0xffff00, 0xffffff, 0x00ff00,
		0x00ffff, 0x00ffff, 0x00d7ff, 0x00d7ff,
		0x00ffff, 0xffff00, 0xff87ff, 0x00ff00, 0x87afff, 0xffaf00,
	}, basicInks{15, 15, 14, 11, 13, 0, 7, 8, 7, 13, 11, 15, 10, 14, 14, 14, 14, 14, 11, 13, 10, 12, 9}).patterned(),
	// Blue against orange survives every common kind of colour blindness.
	newTheme("colour-blind", term.Color{RGB: 0x121216}, rgbInks{
		0xe4e4e4, 0x949494, 0x5fafff, 0xf0e442, 0xff9f00, 0x303030,
		0x626262, 0x3a3c44, 0x808080, 0xd787af, 0xff9f00, 0xffffff, 0xffff5f,
		0x5fc3ff, 0x46aaff, 0x2891f5, 0x0080e6,
		0x56b4e9, 0xe69f00, 0x8787ff, 0xf0e442, 0xcc79a7, 0x009e73,
	}, basicInks{15, 7, 14, 11, 11, 0, 7, 8, 7, 13, 11, 15, 14, 12, 12, 12, 12, 12, 11, 9, 14, 13, 3}).patterned(),
	newTheme("pocket", term.Color{RGB: 0xb4d08c, Basic: ansi.White}, rgbInks{
		0x14280f, 0x3c5528, 0x004600, 0x5a3200, 0x780000, 0x9cb978,
		0x5f875f, 0x87af5f, 0x5f875f, 0x00308c, 0x780000, 0x0a140a, 0xaf5f00,
		0x004600, 0x00550a, 0x006414, 0x00731e,
		0x005f00, 0x00308c, 0x784600, 0x5f005f, 0x005f5f, 0x870000,
	}, basicInks{0, 0, 4, 5, 1, 7, 8, 8, 8, 4, 1, 0, 5, 2, 2, 2, 2, 2, 4, 8, 5, 6, 1}).patterned(),
}

// All returns every theme, the default first.
func All() []*Theme { return themes }

// Named returns the theme with that name, or the default if there is none.
func Named(name string) *Theme {
	for _, t := range themes {
		if t.Name == name {
			return t
		}
	}
	return themes[0]
}
