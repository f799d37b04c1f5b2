package term

import (
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/charmbracelet/x/ansi"

	"arcade.example/snake/arcade/internal/wake"
)

const (
	// Line wrapping is left on: nothing could turn it on again if the connection dropped.
	setUpTerminal = ansi.SetModeAltScreenSaveCursor + ansi.HideCursor
	// Clearing first is for terminals that have no alternate screen to leave.
	restoreTerminal = ansi.ResetStyle + ansi.EraseEntireScreen + ansi.CursorHomePosition +
		ansi.ShowCursor + ansi.ResetModeAltScreenSaveCursor
)

func pasteMode(on bool) string {
	if on {
		return ansi.SetModeBracketedPaste
	}
	return ansi.ResetModeBracketedPaste
}

// framePool are shared, as a player needs one only for the moment of a write.
var framePool = sync.Pool{New: func() any { return new([]byte) }}

// Display hands out a painter's frames, one write at a time. While a write is
// stuck, changes pile up in the canvas and later go out as one frame.
type Display struct {
	Painter
	// MarkPastes turns bracketed paste on or off with the next frame.
	MarkPastes bool

	to       io.Writer
	caughtUp *wake.Waker
	// From Present to the end of Send, writing is set and sending is held.
	writing atomic.Bool
	sending sync.WaitGroup
	// behind is set if Present was called during a write, so that another frame is due.
	behind atomic.Bool
	frame  *[]byte
	// request is a control sequence that goes out with the next frame. A later one replaces it.
	request string
	// onAltScreen and bracketedPaste are the modes that the terminal has been put in.
	onAltScreen, bracketedPaste bool
	// borrowed is set if another display has set the terminal up, and will restore it.
	borrowed bool
	// loan is held while another program has the terminal.
	loan sync.WaitGroup
}

// NewDisplay returns a display for the terminal behind w. It signals caughtUp,
// without waiting, when a frame that Present had to hold back can be sent.
func NewDisplay(w io.Writer, window Size, look Look, caughtUp *wake.Waker) Display {
	return Display{Painter: *NewPainter(window, look), to: w, caughtUp: caughtUp}
}

// Borrow is for a terminal that another display has lent.
func (d *Display) Borrow() {
	d.borrowed = true
	d.onAltScreen = true
}

// Lend calls borrower in a new goroutine, once the last frame has gone. No Present may follow until that returns, and
// the next frame must repaint everything.
func (d *Display) Lend(borrower func()) {
	d.MarkPastes = false
	modes := d.withModes(nil)
	d.loan.Go(func() {
		d.sending.Wait()
		_, _ = d.to.Write(modes) // As in Send.
		borrower()
	})
}

// withModes adds to a frame whatever the terminal's modes need.
func (d *Display) withModes(frame []byte) []byte {
	if !d.onAltScreen {
		d.onAltScreen = true
		frame = slices.Insert(frame, 0, []byte(setUpTerminal)...)
	}
	if d.bracketedPaste != d.MarkPastes {
		d.bracketedPaste = d.MarkPastes
		frame = append(frame, pasteMode(d.bracketedPaste)...)
	}
	return frame
}

// Copy asks the terminal to put text on its clipboard, by OSC 52. A terminal that will not do so says nothing.
func (d *Display) Copy(text string) { d.request = ansi.SetSystemClipboard(text) }

// RingBell rings with the next frame.
func (d *Display) RingBell() { d.request = string(rune(ansi.BEL)) }

// Present makes a frame of what changed on the canvas, and never waits. If it returns true, Send must follow.
func (d *Display) Present() (presented bool) {
	d.behind.Store(true)
	if d.writing.Swap(true) {
		return false
	}
	defer func() { d.writing.Store(presented) }()
	d.behind.Store(false)
	d.frame = framePool.Get().(*[]byte)
	frame := d.withModes(d.appendFrame((*d.frame)[:0]))
	frame = append(frame, d.request...)
	d.request = ""
	if len(frame) == 0 {
		d.dropFrame()
		return false
	}
	*d.frame = frame
	d.sending.Add(1)
	return true
}

// Send writes the frame. It waits for the client, and may run concurrently with drawing and Present.
func (d *Display) Send() {
	defer d.release()
	// A failed write means that the connection is closing, which its owner hears of anyway.
	_, _ = d.to.Write(*d.frame)
}

func (d *Display) dropFrame() {
	framePool.Put(d.frame)
	d.frame = nil
}

func (d *Display) release() {
	d.dropFrame()
	d.writing.Store(false)
	if d.behind.Load() {
		d.caughtUp.Wake()
	}
	d.sending.Done()
}

// Close waits for the last frame, and gives the terminal back as it was. No Present may follow.
func (d *Display) Close() {
	d.loan.Wait()
	d.sending.Wait()
	if d.bracketedPaste {
		_, _ = io.WriteString(d.to, pasteMode(false))
	}
	if d.onAltScreen && !d.borrowed {
		_, _ = io.WriteString(d.to, restoreTerminal)
	}
}
