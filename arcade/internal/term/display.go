package term

import (
	"io"
	"sync/atomic"

	"github.com/charmbracelet/x/ansi"

	"arcade.example/snake/arcade/internal/wake"
)

const (
	// Line wrapping is left on: nothing could turn it on again if the connection dropped.
	takeTerminal = ansi.SetModeAltScreenSaveCursor + ansi.HideCursor
	// Clearing first is for terminals that have no alternate screen to leave.
	restoreTerminal = ansi.ResetStyle + ansi.EraseEntireScreen + ansi.CursorHomePosition +
		ansi.ShowCursor + ansi.ResetModeAltScreenSaveCursor
)

var pasteMode = map[bool]string{true: ansi.SetModeBracketedPaste, false: ansi.ResetModeBracketedPaste}

// Display hands out a painter's frames, one write at a time. While a write is
// stuck, changes pile up in the canvas and later go out as one frame.
type Display struct {
	*Painter
	// MarkPastes asks the terminal, with the next frame, to mark what is pasted.
	MarkPastes bool

	to       io.Writer
	caughtUp wake.Signal
	// writing holds a token from Present to the end of Send.
	writing chan struct{}
	behind  atomic.Bool
	frame   []byte
	taken   bool
	marking bool
}

// NewDisplay returns a display for the terminal behind w. It signals caughtUp,
// without waiting, when a frame that Present had to hold back can be sent.
func NewDisplay(w io.Writer, painter *Painter, caughtUp wake.Signal) *Display {
	return &Display{Painter: painter, to: w, caughtUp: caughtUp, writing: make(chan struct{}, 1)}
}

// Present takes what changed on the canvas, and never waits. If it returns true, Send must follow.
func (d *Display) Present() (presented bool) {
	d.behind.Store(true)
	select {
	case d.writing <- struct{}{}:
	default:
		return false
	}
	defer func() {
		if !presented {
			<-d.writing
		}
	}()
	d.behind.Store(false)
	if d.frame = d.Frame(); d.marking != d.MarkPastes {
		d.marking, d.frame = d.MarkPastes, append(d.frame, pasteMode[d.MarkPastes]...)
	}
	if len(d.frame) == 0 {
		return false
	}
	if !d.taken {
		d.taken, d.frame = true, append([]byte(takeTerminal), d.frame...)
	}
	return true
}

// Send writes the frame. It waits for the client, so it may run beside drawing and Present.
func (d *Display) Send() {
	defer d.release()
	// A failed write means that the connection is closing, which its owner hears of anyway.
	_, _ = d.to.Write(d.frame)
}

func (d *Display) release() {
	<-d.writing
	if d.behind.Load() {
		d.caughtUp.Send()
	}
}

// Close waits for the last frame, and gives the terminal back as it was.
func (d *Display) Close() {
	d.writing <- struct{}{}
	if d.marking {
		_, _ = io.WriteString(d.to, pasteMode[false])
	}
	if d.taken {
		_, _ = io.WriteString(d.to, restoreTerminal)
	}
}
