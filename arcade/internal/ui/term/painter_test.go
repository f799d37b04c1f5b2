package term

import (
	"bytes"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	"arcade.example/snake/arcade/internal/wake"
)

func testLook(depth Depth) Look {
	return Look{Palette: NewPalette(depth, Color{0x000000, 0}, []Color{{0xffffff, 15}, {0xff0000, 1}, {0x00ff00, 10}})}
}

func TestWindowsAreClamped(t *testing.T) {
	for claimed, want := range map[Size]Size{{2_000_000_000, 1}: {1000, 1}, {0, 0}: {80, 24}, {-5, 30}: {80, 30}} {
		if got := NewPainter(claimed, testLook(Plain)).Window(); got != want {
			t.Errorf("%v became %v, want %v", claimed, got, want)
		}
	}
}

func TestTheTerminalEndsUpShowingTheCanvas(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	p, terminal := NewPainter(Size{84, 26}, testLook(Colors16)), vt.NewEmulator(84, 26)
	inks, words := []ansi.BasicColor{15, 1, 10}, []string{"  ", "ab", "██", "蛇x", "é\x1b\u202e", strings.Repeat("─", 70)}
	for frame := range 300 {
		for range random.IntN(8) {
			style := Style{Ink(random.IntN(3)), Ink(random.IntN(3)), random.IntN(2) == 0, random.IntN(4) == 0}
			p.Text(random.IntN(84)-2, random.IntN(26)-1, words[random.IntN(len(words))], style)
		}
		_, _ = terminal.Write(p.Frame())
		for i, c := range p.cells {
			if c.char() == '█' {
				c = newCell(' ', Style{c.style().FG, c.style().BG, c.style().Bold, true})
			}
			got, want := terminal.CellAt(2+i%80, 1+i/80), c.style()
			if c.char() == rightHalf {
				continue
			}
			background := map[bool]ansi.BasicColor{true: 0, false: inks[want.BG]}[want.BG == 0]
			reversed := got.Style.Attrs&uv.AttrReverse != 0
			if got.Content != string(c.char()) || got.Style.Bg != background || reversed != want.Reverse ||
				!c.isBlank() && got.Style.Fg != inks[want.FG] {
				t.Fatalf("frame %d, cell %d: got %+v, want %+v", frame, i, got, want)
			}
		}
		if extra := p.Frame(); len(extra) > 0 {
			t.Fatalf("an unchanged canvas sent %q", extra)
		}
	}
}

func TestThePlainLookIsASCIIWithoutColour(t *testing.T) {
	p := NewPainter(Size{}, testLook(Plain))
	p.Text(0, 0, "─←é蛇", Style{FG: 1, Bold: true})
	if got, want := string(p.Frame()), "\x1b[m\x1b[2J\x1b[1;1H-<???"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEachCharsetGetsOnlyWhatItShowsRight(t *testing.T) {
	for charset, want := range map[Charset]string{Unicode: "─►░ж蛇", Unambiguous: "-►░ж蛇", ASCII: "->:???"} {
		p, terminal := NewPainter(Size{}, Look{Palette: testLook(Colors256).Palette, Charset: charset}),
			vt.NewEmulator(80, 24)
		end := p.Text(0, 0, "─►░ж蛇█", Style{FG: 1})
		_, _ = terminal.Write(p.Frame())
		filled := terminal.CellAt(end-1, 0).Style.Attrs&uv.AttrReverse != 0
		if got := terminal.String(); !strings.HasPrefix(got, want) || !filled {
			t.Errorf("charset %d: got %.20q, want %q with the last cell filled", charset, got, want)
		}
	}
}

func TestAmbiguousCharactersMoveNothingElse(t *testing.T) {
	p, terminal := NewPainter(Size{}, testLook(Colors256)), vt.NewEmulator(80, 24)
	widened := strings.NewReplacer("←", "左", "─", "一")
	show := func() { _, _ = terminal.WriteString(widened.Replace(string(p.Frame()))) }
	p.Text(0, 0, "a← b─── c", Style{})
	show()
	if terminal.CellAt(3, 0).Content != "b" || terminal.CellAt(8, 0).Content != "c" {
		t.Errorf("got %.20q", terminal.String())
	}
	p.Set(2, 0, 'x', Style{})
	show()
	p.Set(1, 0, '─', Style{})
	show()
	p.Set(1, 0, '.', Style{})
	show()
	if !strings.HasPrefix(terminal.String(), "a.xb") {
		t.Errorf("a cell that was covered did not come back: %.20q", terminal.String())
	}
}

func TestAStalledClientLosesFramesNotTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, w := io.Pipe()
		caughtUp, waker := wake.New(), new(wake.Waker)
		waker.OnWake(caughtUp.Send)
		d := NewDisplay(w, Size{}, testLook(Plain), waker)
		for _, word := range []string{"one", "two", "SIX"} {
			d.Text(0, 0, word, Style{})
			if d.Present() {
				go d.Send()
			}
		}
		var received bytes.Buffer
		go func() { _, _ = io.Copy(&received, r) }()
		<-caughtUp
		if d.Present() {
			d.Send()
		}
		d.Close()
		_ = w.Close()
		synctest.Wait()
		got := received.String()
		if strings.Contains(got, "two") || !strings.HasSuffix(got, "SIX"+restoreTerminal) {
			t.Errorf("received %q", got)
		}
	})
}
