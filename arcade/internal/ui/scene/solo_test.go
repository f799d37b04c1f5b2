package scene

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/vt"

	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/engine"
)

func TestEveryModeIsFramedAtItsOwnSizeEvenWhenHidden(t *testing.T) {
	var solo Solo // a spectator keeps one from run to run
	for _, mode := range engine.Modes() {
		game, err := engine.NewGame(engine.Setup{Rules: engine.Rules, Mode: mode})
		if err != nil {
			t.Fatal(err)
		}
		p := term.NewPainter(term.Size{}, term.Look{Palette: theme.All()[0].Palette(term.Plain)})
		screen := vt.NewEmulator(p.Width, p.Height)
		for _, moment := range []Moment{{Game: game}, {}} {
			p.Clear()
			solo.Draw(p, Place{Scale: Narrow}, moment)
			_, _ = screen.Write(p.Frame())
			rows := strings.Split(strings.TrimSpace(screen.String()), "\n")
			bottom := strings.TrimSpace(rows[len(rows)-1])
			if width, height := game.Size(); len(rows) != height+2 || len(bottom) != width+2 {
				t.Errorf("%s is %d by %d, but is drawn as\n%s", mode, width, height, screen.String())
			}
		}
	}
}
