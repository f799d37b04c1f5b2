package e2e

import (
	"fmt"
	"image/color"
	"math"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode"

	uv "github.com/charmbracelet/ultraviolet"
	"golang.org/x/text/encoding/charmap"

	"arcade.example/snake/arcade/internal/ui/theme"
)

// tour visits every screen whose content follows from the database and the clock.
func tour(s *site, look terminalOptions, theme int, visit func(name string, screen *terminal)) {
	for _, u := range []*user{s.stranger("marigold"), s.admin(), s.stranger("noodle")} {
		u.open("").choose("Settings").press(strings.Repeat(right, theme), ctrlC)
	}
	pass(3 * time.Second)
	t := s.stranger("marigold").openOn(look, "").shows("Classic")
	visit("menu", t)
	for _, item := range []string{"Practice", "Leaderboard", "My runs", "Profile", "Settings", "Help"} {
		visit(item, t.choose(item))
		t.press("q")
	}
	visit("keys", t.choose("Settings").choose("Keys").press("i", "j", "j"))
	t.press("\x1b").shows("Theme").press("q")
	visit("rename", t.choose("Profile").press("n", "9lives", enter).shows("starts"))
	t.press("\x1b")
	pass(time.Second)
	t.press("q")
	if look.width >= asciiPane.width {
		visit("lobby", t.choose("With friends").press("pals", enter))
		t.press("q")
	}

	visit("ready", t.choose("Daily"))
	visit("playing", t.eat(6, nil))
	fan := s.stranger("noodle").openOn(look, "watch")
	visit("paused", t.press("p"))
	visit("live games", fan)
	visit("watching", fan.press(enter).shows("PAUSED"))
	visit("menu with a run", t.press("m").shows("Resume"))
	visit("resumed", t.press(enter).shows("Your snake"))
	t.press("x").shows("Saved as")
	pass(2 * time.Second)
	visit("game over", t)
	visit("sharing", t.press("c").shows("SHARE"))
	owner := s.stranger("noodle")
	owner.makeGroup("office", s.stranger("marigold"), s.stranger("boa_vista"))
	member := s.stranger("marigold").openOn(look, "")
	owner.open("")
	pass(3 * time.Second)
	visit("menu with company", member)
	visit("who is here", member.choose("Who is here"))
	visit("groups", member.press("q").choose("Groups"))
	visit("table", member.press(enter))
	owner.open("challenge marigold")
	visit("challenged", member.shows("challenges you"))
	member.press(ctrlC)
	visit("replay", s.stranger("noodle").openOn(look, "replay 1").press("f"))
	if look.width < 80 {
		return
	}
	console := s.admin().openOn(look, "admin").press(down).shows("too smooth", "score 14")
	visit("console", console)
	visit("log", console.press(left))
}

// The files are for looking at: `less -R testdata/screens/night.ans`.
func TestGoldenScreens(t *testing.T) {
	type look struct {
		terminalOptions
		theme int
	}
	looks := map[string]look{"plain": {plainTerminal, 0}, "least": {leastTerminal, 0}, "ascii-pane": {asciiPane, 0},
		"large": {largeTerminal, 0},
		"ascii": {terminalOptions{"xterm-direct", 80, 24, map[string]string{"LANG": "de_DE.ISO-8859-1"}}, 0}}
	for i, each := range theme.All() {
		looks[each.Name] = look{terminalOptions{term: "xterm-direct", width: 80, height: 24}, i}
	}
	for name, look := range looks {
		t.Run(name, func(t *testing.T) {
			if name != "night" {
				skipIfShort(t)
			}
			inBubble(t, func(t *testing.T) {
				s := serveCopy(t, releasedDatabases[0], "--advertise arcade.example:2222")
				var screens strings.Builder
				tour(s, look.terminalOptions, look.theme, func(screenName string, screen *terminal) {
					pass(0)
					fmt.Fprintf(&screens, "--- %s\n%s\n", screenName, screen.picture())
					screen.wantReadable().wantCommonGlyphs(look.environment["LANG"] != "" || name == "plain")
				})
				wantGolden(t, "testdata/screens/"+name+".ans", screens.String())

				if name != "plain" && name != "least" {
					match := s.stranger("marigold").openOn(look.terminalOptions, "versus").press(enter)
					for _, moment := range []string{"Round 1 in", "the round"} {
						match.until(moment, 2*time.Minute, func() bool { return strings.Contains(match.text(), moment) })
						match.wantReadable().wantCommonGlyphs(look.environment["LANG"] != "")
					}
				}
			})
		})
	}
}

// picture renders the screen without the foreground of blank cells, which depends on the order of painting.
func (t *terminal) picture() string {
	width, height := t.emulator.Width(), t.emulator.Height()
	screen := uv.NewBuffer(width, height)
	var pen uv.Style
	for i := range width * height {
		cell := *t.emulator.CellAt(i%width, i/width)
		if cell.Content == " " && cell.Style.Attrs&uv.AttrReverse == 0 {
			cell.Style.Fg, cell.Style.Attrs = pen.Fg, 0
		}
		pen = cell.Style
		screen.SetCell(i%width, i/width, &cell)
	}
	return screen.Render()
}

// wantReadable checks every letter and digit for a contrast of 3 to 1, as WCAG reckons it.
func (t *terminal) wantReadable() *terminal {
	t.Helper()
	width, height := t.emulator.Width(), t.emulator.Height()
	luminance := func(c color.Color) float64 {
		linear := func(channel uint32) float64 { return math.Pow((float64(channel)/0xffff+0.055)/1.055, 2.4) }
		r, g, b, _ := c.RGBA()
		return 0.05 + 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
	}
	for i := range width * height {
		cell := t.emulator.CellAt(i%width, i/width)
		if cell.Style.Fg == nil || !strings.ContainsFunc(cell.Content,
			func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			continue
		}
		if fg, bg := luminance(cell.Style.Fg), luminance(cell.Style.Bg); max(fg, bg)/min(fg, bg) < 3 {
			t.Fatalf("%q at %d,%d is hard to read:\n%s", cell.Content, i%width, i/width, t.text())
		}
	}
	return t
}

// wantCommonGlyphs checks all that was ever sent against code page 437, the Linux console's own font, or against ASCII.
func (t *terminal) wantCommonGlyphs(ascii bool) {
	t.Helper()
	const inPlaceOfControls = "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
	received, _ := t.traffic()
	if !ascii { // The line to share is meant for a chat, which has emoji.
		received = regexp.MustCompile("[🐍🟩🟨⬛]").ReplaceAllString(received, "")
	}
	for _, r := range received {
		if _, known := charmap.CodePage437.EncodeRune(r); r > unicode.MaxASCII &&
			(ascii || !known && !strings.ContainsRune(inPlaceOfControls, r)) {
			t.Fatalf("%q was sent:\n%s", r, t.text())
		}
	}
}
