package tui

import (
	"context"
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wake"
)

type fakeClient struct {
	io.Reader
	io.Writer
	resized wake.Waker
}

func (*fakeClient) Capabilities() term.Capabilities { return term.Capabilities{} }
func (*fakeClient) Window() term.Size               { return term.DefaultSize }
func (c *fakeClient) Resized() *wake.Waker          { return &c.resized }
func (*fakeClient) RoundTrip() time.Duration        { return 0 }
func (*fakeClient) MeasureRoundTrip(*wake.Waker)    {}

// poller always wants to look again a while from now, as a spectator of a paused game does.
type poller struct {
	Page
	steps atomic.Int32
}

func (*poller) Key(term.Key) {}
func (*poller) Draw()        {}

func (s *poller) Advance() time.Time {
	s.steps.Add(1)
	return s.Now.Add(100 * time.Millisecond)
}

// newProgram returns one that ends with the test, and its keyboard.
func newProgram(t *testing.T, output io.Writer) (*Program, io.Writer) {
	ctx, end := context.WithCancelCause(t.Context())
	input, keys := io.Pipe()
	t.Cleanup(func() { _ = keys.Close() })
	options := Options{Client: &fakeClient{Reader: input, Writer: output}, Clock: NewClock()}
	return New(ctx, end, options, term.Look{Palette: theme.All()[0].Palette(term.Plain)}, new(wake.Waker)), keys
}

func TestKeysAndWakeUpsLeaveNoAlarmsBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, keys := newProgram(t, io.Discard)
		screen := &poller{Page: Page{&p.UI}}
		p.Push(screen)
		go p.Run(Page{})
		for range 50 {
			_, _ = io.WriteString(keys, "z")
			time.Sleep(13 * time.Millisecond)
			p.changed.Wake()
			time.Sleep(4 * time.Millisecond)
		}
		screen.steps.Store(0)
		time.Sleep(time.Second)
		if screen.steps.Load() != 10 {
			t.Errorf("it took %d steps in a second, want 10", screen.steps.Load())
		}
	})
}

type emptyList struct {
	Page
	widget.Table
}

func (*emptyList) Key(term.Key) {}
func (l *emptyList) Draw()      { l.Table.Draw(l.Sheet, widget.List{IfEmpty: "EMPTY"}) }

// frames receives each write.
type frames chan string

func (f frames) Write(frame []byte) (int, error) {
	f <- string(frame)
	return len(frame), nil
}

func TestAListSaysThatItIsLoadingUntilItsJobIsDone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		painted := make(frames, 3)
		p, _ := newProgram(t, painted)
		slowly := func(context.Context) error {
			time.Sleep(time.Second)
			return nil
		}
		Act(&p.UI, slowly, func() {}, IgnoreFailure)
		p.Push(&emptyList{Page: Page{&p.UI}})
		go p.Run(Page{})
		if first, second := <-painted, <-painted; !strings.Contains(first, "Loading") || !strings.Contains(second, "EMPTY") {
			t.Errorf("it painted %q, and then %q", first, second)
		}
	})
}
