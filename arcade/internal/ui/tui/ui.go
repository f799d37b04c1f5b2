// Package tui runs one visitor's Bubble Tea program: a stack of screens, with a prompt, notices and background jobs.
// One [Clock] plays the ticks of all the programs on a node. The screens themselves are in other packages.
package tui

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wake"
)

// Client is the terminal at the other end.
type Client interface {
	io.ReadWriter
	Capabilities() term.Capabilities
	// Window returns the latest size, and Resized is woken when that changes.
	Window() term.Size
	Resized() *wake.Waker
	// RoundTrip is 0 until it is known. MeasureRoundTrip starts a measurement
	// if one is due, and wakes done when it has a new figure.
	RoundTrip() time.Duration
	MeasureRoundTrip(done *wake.Waker)
}

// Options are what a server gives each program.
type Options struct {
	Client Client
	// Borrowed is set if the client is lent by a program on another node.
	Borrowed bool
	Clock    *Clock
	Metrics  *metrics.Metrics
	// IdleTimeout is counted from the last key. 0 means never.
	IdleTimeout time.Duration
	// HasRoom reports whether the limits allow another session. If so, an idle visitor may stay on a passive screen.
	HasRoom func() bool
	// Explain turns a job's failure into what the visitor may read.
	Explain func(error) string
	// OnPanic is told of a panic in any of the program's goroutines, and must end its context.
	OnPanic func(cause any)
}

// UI is what a screen draws on, and how it opens another. Screens are called one at a time.
type UI struct {
	widget.Sheet
	Steering widget.Steering
	// Now is when the event that is being handled began.
	Now time.Time

	options Options
	ctx     context.Context
	end     context.CancelCauseFunc
	stack   []Screen
	// top is the last of the stack.
	top    Screen
	prompt *widget.Prompt
	jobs
	notices
	questions
	// display is the program's.
	display *term.Display
	// changed has the program take a step.
	changed *wake.Waker
	tasks   []*task
	// isLent is set while a program on another node has the terminal.
	isLent bool
	// stale means that the canvas must be drawn afresh.
	stale      bool
	idleAt     time.Time
	inputEnded bool
}

// recoverPanic must be deferred in each of the program's goroutines, so that a panic ends only this program.
func (u *UI) recoverPanic() {
	if cause := recover(); cause != nil {
		u.options.OnPanic(cause)
	}
}

// Top is the screen on show.
func (u *UI) Top() Screen { return u.top }

// Push opens a screen over the others.
func (u *UI) Push(s Screen) {
	if u.top != nil {
		u.top.Hide()
	}
	u.stack = append(u.stack, s)
	u.showTop()
}

// Back closes the top screen. If that is the only one, the visitor leaves.
func (u *UI) Back() {
	if len(u.stack) == 1 {
		u.end(ErrLeft)
		return
	}
	u.Top().Close()
	u.stack = u.stack[:len(u.stack)-1]
	u.showTop()
}

// BackThrough closes screens from the top until none that matches is left. The bottom screen must not match.
func (u *UI) BackThrough(matches func(Screen) bool) {
	for slices.ContainsFunc(u.stack, matches) {
		u.Back()
	}
}

// Replace closes the top screen, even if it is the only one, and calls open, which must push another.
func (u *UI) Replace(open func()) {
	u.Top().Close()
	u.stack = u.stack[:len(u.stack)-1]
	u.top = nil // The screen below is hidden already, so Push must not hide it again.
	open()
}

func (u *UI) showTop() {
	u.top = u.stack[len(u.stack)-1]
	u.stale = true
	u.Top().Show()
	u.Top().Refresh()
	u.HoldPaint()
}

// Ask opens a prompt over the top screen.
func (u *UI) Ask(p *widget.Prompt) { u.prompt = p }

// Redraw makes the next paint call the screen's Draw, and not its DrawChanges.
func (u *UI) Redraw() { u.stale = true }

// UseLook sets the colours and characters, and repaints everything.
func (u *UI) UseLook(look term.Look) {
	u.SetLook(look)
	u.stale = true
}

// Copy puts text on the visitor's clipboard, if their terminal allows that.
func (u *UI) Copy(text string) { u.display.Copy(text) }

// RingBell gets the attention of a visitor who may be looking at another window.
func (u *UI) RingBell() { u.display.RingBell() }

// Fits reports whether the window holds the top screen.
func (u *UI) Fits() bool { return u.Window().Holds(u.Top().MinSize()) }

func (u *UI) key(key term.Key) {
	u.idleAt = u.Now.Add(u.options.IdleTimeout)
	switch {
	// Ctrl+D does not leave a game, because D steers right and Ctrl is easily pressed by mistake.
	case key.Code == term.CtrlC || key.Code == term.CtrlD && !u.prompt.Open() && !u.Top().Busy():
		u.end(ErrLeft)
	case key.Code == term.CtrlL:
		u.UseLook(u.Look())
	case !u.Fits():
		if widget.IsBack(key.Code) && !u.Top().Busy() {
			u.prompt = nil
			u.Back()
		}
	case u.confirmation != nil:
		u.answerConfirmation(key)
	case u.question() != nil && isAnswer(key):
		u.answerOffer(key)
	case u.prompt.Open():
		u.prompt.Key(key)
	case key.Pasted && u.Top().RefusesPastes():
		u.ShowError("a paste does nothing here: open a prompt for it first")
	default:
		u.Top().Key(key)
	}
}

func (u *UI) draw() {
	if !u.stale && u.prompt == nil && u.question() == nil && u.Fits() && u.Top().DrawChanges() {
		return
	}
	u.stale = false
	if !u.prompt.Open() {
		u.prompt = nil
	}
	u.SetMaxSize(u.Top().MaxSize())
	u.Clear()
	if !u.Fits() {
		u.drawTooSmall()
		return
	}
	u.Loading = !u.holdUntil.IsZero()
	u.Top().Draw()
	if u.prompt != nil {
		u.prompt.Draw(u.Sheet)
	}
	if q := u.question(); q != nil {
		u.drawQuestion(q)
	} else {
		u.drawNotice()
	}
}

func (u *UI) drawTooSmall() {
	need, have := u.Top().MinSize(), u.Window()
	lines := []widget.Line{
		widget.Gold("Window too small"),
		widget.Normal(fmt.Sprintf("need %dx%d", need.Width, need.Height)),
		widget.Normal(fmt.Sprintf("have %dx%d", have.Width, have.Height)),
		widget.Dim("Ctrl+C leaves"),
	}
	for i, l := range lines {
		u.Centre(max(0, (u.Height-len(lines))/2)+i, l)
	}
}
