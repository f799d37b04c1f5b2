package scene

import (
	"bytes"
	"image/gif"
	"strings"
	"testing"

	"github.com/charmbracelet/x/vt"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/engine"
)

func TestEveryModeIsFramedAtItsOwnSizeEvenWhenHidden(t *testing.T) {
	var board Board // A spectator keeps one from run to run.
	for _, mode := range engine.Modes() {
		run, err := solo.NewRun(engine.Setup{Rules: engine.Rules, Mode: mode})
		if err != nil {
			t.Fatal(err)
		}
		p := term.NewPainter(term.Size{}, term.Look{Palette: theme.All()[0].Palette(term.Plain)})
		screen := vt.NewEmulator(p.Width, p.Height)
		for _, phase := range []game.Phase{game.Running, game.Paused} {
			var frame game.Frame
			snapshot := run.Snapshot()
			snapshot.Phase = phase
			snapshot.Fill(&frame)
			p.Clear()
			board.Draw(p, Place{Scale: Narrow}, &frame, Style{})
			_, _ = screen.Write(p.Frame())
			rows := strings.Split(strings.TrimSpace(screen.String()), "\n")
			bottom := strings.TrimSpace(rows[len(rows)-1])
			if width, height := snapshot.Game.Size(); len(rows) != height+2 || len(bottom) != width+2 {
				t.Errorf("%s is %d by %d, but is drawn as\n%s", mode, width, height, screen.String())
			}
			if shows := strings.Contains(screen.String(), "@"); shows != (phase == game.Running) {
				t.Errorf("%s in phase %d is drawn as\n%s", mode, phase, screen.String())
			}
		}
	}
}

func TestAMatchMakesAGIFAsARunDoes(t *testing.T) {
	const ticks = 5
	round := versus.Round{Ticks: ticks, Turns: make([]game.TurnQueue, 2)}
	record := versus.Record{Rules: engine.Rules, Size: 2, Rounds: []versus.Round{round}}
	var file bytes.Buffer
	if err := WriteGIF(&file, versus.NewRecording(record, []string{"ann", "bob"})); err != nil {
		t.Fatal(err)
	}
	animation, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	// The end comes first and last, with the round's start and each tick between.
	if len(animation.Image) != ticks+3 || animation.Config.Width != (engine.ArenaWidth+2)*cellPixels {
		t.Errorf("it has %d pictures, %d pixels wide", len(animation.Image), animation.Config.Width)
	}
}
