package scene

import (
	"bytes"
	"image/gif"
	"math/rand/v2"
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

func TestANameIsWholeOrLeftOutAndHidesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	view := game.Board{Size: game.Size{Width: 30, Height: 22}, Edge: game.Open}
	p := term.NewPainter(term.Size{}, term.Look{Palette: theme.All()[0].Palette(term.Plain)})
	screen := vt.NewEmulator(p.Width, p.Height)
	names := []string{"bot-habu6", "quiz-wyvern-455", "tom"}
	var (
		board Board
		frame game.Frame
		shown int
	)
	const frames, food = 300, 40
	for range frames {
		frame.Reset(game.Variant{Kind: game.World}, view)
		for i, cell := range random.Perm(view.Width * view.Height)[:len(names)+food] {
			at := engine.Point{X: cell % view.Width, Y: cell / view.Width}
			if i >= len(names) {
				frame.Food = append(frame.Food, at)
				continue
			}
			*frame.AddSnake(i) = game.Snake{Name: names[i], Bot: i == 0, Head: at, Body: []engine.Point{at}, Heading: engine.Up}
		}
		board.Draw(p, Place{X: 2, Y: 1}, &frame, Style{})
		_, _ = screen.Write(p.Frame())
		rest := screen.String()
		for _, name := range names {
			shown += strings.Count(rest, name)
			rest = strings.Replace(rest, name, "", 1)
		}
		if strings.Count(rest, "()") != food || strings.Trim(rest, "()A \n") != "" {
			t.Fatalf("a name is cut, or hides food:\n%s", screen.String())
		}
	}
	if shown < frames*len(names)*9/10 {
		t.Errorf("only %d names were shown", shown)
	}
}
