package term

import (
	"io"
	"sync/atomic"

	"github.com/charmbracelet/x/ansi"
)

const (
	takeTerminal = ansi.SetModeAltScreenSaveCursor + ansi.HideCursor + ansi.ResetModeAutoWrap
	// Clearing first is for terminals that have no alternate screen to leave.
	restoreTerminal = ansi.ResetStyle + ansi.EraseEntireScreen + ansi.CursorHomePosition +
		ansi.SetModeAutoWrap + ansi.ShowCursor + ansi.ResetModeAltScreenSaveCursor
)

// Display sends a painter's frames to a client without ever waiting for it.
// While a write is stuck, changes pile up in the canvas and go out as one frame.
type Display struct {
	*Painter
	frames       chan []byte
	done         chan struct{}
	busy, behind atomic.Bool
}

// NewDisplay takes over the terminal behind w. It signals caughtUp, without
// waiting, when a frame that Present had to hold back can be sent.
func NewDisplay(w io.Writer, painter *Painter, caughtUp chan<- struct{}) *Display {
	d := &Display{Painter: painter, frames: make(chan []byte, 1), done: make(chan struct{})}
	go func() {
		defer close(d.done)
		// A failed write means that the connection is closing, which its owner hears of anyway.
		_, _ = io.WriteString(w, takeTerminal)
		for frame := range d.frames {
			_, _ = w.Write(frame)
			d.busy.Store(false)
			if d.behind.Load() {
				select {
				case caughtUp <- struct{}{}:
				default:
				}
			}
		}
		_, _ = io.WriteString(w, restoreTerminal)
	}()
	return d
}

// Present sends what changed on the canvas, in one write.
func (d *Display) Present() {
	d.behind.Store(true)
	if d.busy.Load() {
		return
	}
	d.behind.Store(false)
	if frame := d.Frame(); len(frame) > 0 {
		d.busy.Store(true)
		d.frames <- frame
	}
}

// Close gives the terminal back as it was, and waits for that to be written.
func (d *Display) Close() {
	close(d.frames)
	<-d.done
}
