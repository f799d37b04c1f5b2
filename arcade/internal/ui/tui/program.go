package tui

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/wake"
)

// resizeGap spaces out repaints while a window is being dragged.
const resizeGap = 50 * time.Millisecond

// anyAlarm numbers a tick that is played whichever alarm is the latest, such as a wake-up.
const anyAlarm alarmNumber = 0

var (
	// ErrLeft is the cause of a program that the visitor ended.
	ErrLeft = errors.New("the visitor left")
	// ErrInputEnded is the cause of a program whose input has closed. A dropped connection does that too, so it must not
	// be taken as a choice to quit a run.
	ErrInputEnded = errors.New("no more keys can come")
)

// App is the part of a program that runs whichever screen is on show.
type App interface {
	// Advance works as [Screen]'s does, and is called before the top screen's.
	Advance() time.Time
	// Close is called when the program ends, before the screens close and before anything waits for the client.
	Close()
}

type (
	wakeMsg       struct{}
	resizeMsg     struct{}
	inputEndedMsg struct{}
)

// Program is the Bubble Tea model. It runs without the library's renderer or reader. It holds its parts by value
// because a tick finds none of them in the processor's cache, so each pointer would cost another miss.
type Program struct {
	UI
	app     App
	display term.Display
	loop    *tea.Program

	// mu guards the fields below and the UI, which both the event loop and the clock's ticks work on.
	mu sync.Mutex
	// longTimer takes the alarms that are too far ahead for the clock.
	longTimer *time.Timer
	// alarm numbers the latest alarm, which is due at alarmAt.
	alarm   alarmNumber
	alarmAt time.Time
	// resizeAt is when to take up a new window size, or zero.
	resizeAt time.Time
	closed   bool
}

// New returns a program that has no screen yet. It advances its screen whenever changed is woken. Calling end must end
// ctx.
func New(
	ctx context.Context, end context.CancelCauseFunc, options Options, look term.Look, changed *wake.Waker,
) *Program {
	now := time.Now()
	p := &Program{
		UI:      UI{Now: now, options: options, ctx: ctx, end: end, idleAt: now.Add(options.IdleTimeout)},
		display: term.NewDisplay(options.Client, options.Client.Window(), look, changed),
	}
	if options.Borrowed {
		p.display.Borrow()
	}
	p.changed = changed
	p.UI.display = &p.display
	p.Painter = &p.display.Painter
	return p
}

// Run shows the screens until the context ends. On every way out, it gives the terminal back as it was.
func (p *Program) Run(app App) {
	p.app = app
	p.longTimer = time.AfterFunc(time.Hour, func() { p.tick(anyAlarm) })
	defer p.close()
	p.start()
	_, err := p.loop.Run()
	p.end(err)
}

func (p *Program) start() {
	p.loop = tea.NewProgram(p, tea.WithContext(p.ctx), tea.WithInput(nil), tea.WithOutput(io.Discard),
		tea.WithoutRenderer(), tea.WithFPS(1), tea.WithoutSignalHandler(), tea.WithoutCatchPanics(),
		tea.WithEnvironment([]string{}), tea.WithColorProfile(colorprofile.NoTTY))
	// This goroutine ends when the server closes the client's channel, after Run has returned.
	go func() {
		defer p.recoverPanic()
		term.ReadKeys(p.options.Client, func(key term.Key) { p.loop.Send(key) })
		p.loop.Send(inputEndedMsg{})
	}()
	p.changed.OnWake(func() { p.options.Clock.schedule(time.Now(), p, anyAlarm) })
	p.options.Client.Resized().OnWake(func() { go p.loop.Send(resizeMsg{}) })
}

func (p *Program) close() {
	p.mu.Lock()
	p.closed = true
	p.Now = time.Now()
	p.longTimer.Stop()
	p.mu.Unlock()
	defer p.finishJobs()
	defer p.display.Close()
	p.app.Close()
	for _, screen := range slices.Backward(p.stack) {
		screen.Close()
	}
}

// Init asks for the first frame.
func (p *Program) Init() tea.Cmd { return func() tea.Msg { return wakeMsg{} } }

// View is empty, as Update paints.
func (p *Program) View() tea.View { return tea.View{} }

// Update takes keys, resizes and the answers to jobs.
func (p *Program) Update(msg tea.Msg) (model tea.Model, cmd tea.Cmd) {
	model = p // Bubble Tea needs the model back even after a panic.
	defer p.recoverPanic()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.Now = time.Now()
	switch msg := msg.(type) {
	case term.Key:
		p.key(msg)
	case jobDone:
		p.finishJob(msg)
	case resizeMsg:
		p.options.Client.Resized().Rearm()
		if p.resizeAt.IsZero() {
			p.resizeAt = p.Now.Add(resizeGap)
		}
	case inputEndedMsg:
		p.inputEnded = true
	case wakeMsg:
	default:
		return p, nil
	}
	if p.step() {
		go p.display.Send()
	}
	return p, p.nextJob()
}

// tick runs a step on one of the clock's goroutines. Sending a message instead would wake three more goroutines in
// Bubble Tea, which costs about as much as the write does. The next alarm is set before the write, so it goes off even
// if the write blocks.
func (p *Program) tick(alarm alarmNumber) {
	defer p.recoverPanic()
	painted, jobWaits := p.lockAndStep(alarm)
	if jobWaits {
		p.loop.Send(wakeMsg{})
	}
	if painted {
		p.display.Send()
	}
}

// lockAndStep does nothing for an alarm that has been replaced. jobWaits is true if the event loop has a job to start.
func (p *Program) lockAndStep(alarm alarmNumber) (painted, jobWaits bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	replaced := alarm != anyAlarm && alarm != p.alarm
	if p.closed || replaced {
		return false, false
	}
	p.changed.Rearm()
	p.Now = time.Now()
	painted = p.step()
	return painted, p.running == nil && len(p.queue) > 0
}

// step does what has come due, paints, and sets the alarm. It reports whether there is a frame to send.
func (p *Program) step() bool {
	if !p.resizeAt.IsZero() && !p.Now.Before(p.resizeAt) {
		p.Resize(p.options.Client.Window())
		p.resizeAt = time.Time{}
		p.stale = true
	}
	p.finishTasks()
	due := wake.Earliest(p.app.Advance(), p.Top().Advance(), p.advanceNotices(), p.resizeAt, p.checkIdle())
	if p.Now.Before(p.holdUntil) {
		p.setAlarm(wake.Earliest(due, p.holdUntil))
		return false
	}
	p.setAlarm(due)
	if p.isLent {
		return false
	}
	p.draw()
	p.display.MarkPastes = p.prompt.Open() || p.Top().RefusesPastes()
	return p.display.Present()
}

// setAlarm has the next step run at the due time, in place of the last alarm. A zero time changes nothing.
func (p *Program) setAlarm(due time.Time) {
	alreadySet := due.Equal(p.alarmAt) && p.Now.Before(due)
	if due.IsZero() || alreadySet {
		return
	}
	p.alarm++
	p.alarmAt = due
	if wait := due.Sub(p.Now); wait < maxClockWait {
		// Adding to Now gives a monotonic time. due may have only a wall-clock time, and that clock can be set.
		p.options.Clock.schedule(p.Now.Add(wait), p, p.alarm)
	} else {
		p.longTimer.Reset(time.Until(due))
	}
}
