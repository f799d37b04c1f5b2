package tui

import (
	"context"
	"io"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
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

func TestKeysAndWakeUpsLeaveNoAlarmsBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, end := context.WithCancelCause(t.Context())
		input, keys := io.Pipe()
		options := Options{Client: &fakeClient{Reader: input, Writer: io.Discard}, Clock: NewClock()}
		changed := new(wake.Waker)
		p := New(ctx, end, options, term.Look{Palette: theme.All()[0].Palette(term.Plain)}, changed)
		screen := &poller{Page: Page{&p.UI}}
		p.Push(screen)
		go p.Run(Page{})
		for range 50 {
			_, _ = io.WriteString(keys, "z")
			time.Sleep(13 * time.Millisecond)
			changed.Wake()
			time.Sleep(4 * time.Millisecond)
		}
		screen.steps.Store(0)
		time.Sleep(time.Second)
		if screen.steps.Load() != 10 {
			t.Errorf("it took %d steps in a second, want 10", screen.steps.Load())
		}
		end(nil)
		_ = keys.Close()
	})
}
