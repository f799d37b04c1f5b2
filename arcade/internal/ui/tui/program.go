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

// anyAlarm is for a step that is never out of date.
const anyAlarm alarmNumber = 0

var (
	// ErrLeft is the cause of a program that the visitor ended.
	ErrLeft = errors.New("the visitor left")
	// ErrInputEnded is not a choice to quit a run: a dropped connection looks the same.
	ErrInputEnded = errors.New("no more keys can come")
)

// App is the part of a program that runs whichever screen is on show.
type App interface {
	// Advance is as a screen's, and comes before it.
	Advance() time.Time
	// Close comes when no screen will be called again, and before anything waits for the client.
	Close()
}

type (
	wakeMsg       struct{}
	resizeMsg     struct{}
	inputEndedMsg struct{}
)

// Program is the Bubble Tea model. It runs without the library's renderer or reader.
// It holds its parts by value: a tick finds its memory cold, and each pointer that it follows costs a miss.
type Program struct {
	UI
	app     App
	display term.Display
	changed *wake.Waker
	loop    *tea.Program

	// mu guards the rest and the UI, which both the event loop and the alarm work on.
	mu                sync.Mutex
	farAlarm          *time.Timer
	alarm             alarmNumber
	alarmAt, resizeAt time.Time
	closed            bool
}

// New returns a program without a screen, which looks again whenever changed is sent. Calling end must end ctx.
func New(
	ctx context.Context, end context.CancelCauseFunc, options Options, look term.Look, changed *wake.Waker,
) *Program {
	now := time.Now()
	p := &Program{UI: UI{Now: now, options: options, ctx: ctx, end: end, idleAt: now.Add(options.IdleTimeout)},
		display: term.NewDisplay(options.Client, options.Client.Window(), look, changed), changed: changed}
	p.Painter = &p.display.Painter
	return p
}

// Run shows the screens until the context ends. On every way out, it gives the terminal back as it was.
func (p *Program) Run(app App) {
	p.app = app
	p.farAlarm = time.AfterFunc(time.Hour, func() { p.tick(anyAlarm) })
	defer p.close()
	p.start()
	_, err := p.loop.Run()
	p.end(err)
}

func (p *Program) start() {
	p.loop = tea.NewProgram(p, tea.WithContext(p.ctx), tea.WithInput(nil), tea.WithOutput(io.Discard),
		tea.WithoutRenderer(), tea.WithFPS(1), tea.WithoutSignalHandler(), tea.WithoutCatchPanics(),
		tea.WithEnvironment([]string{}), tea.WithColorProfile(colorprofile.NoTTY))
	// The pump ends when the channel closes, which follows this function's return.
	go func() {
		defer p.contain()
		term.Pump(p.options.Client, func(key term.Key) { p.loop.Send(key) })
		p.loop.Send(inputEndedMsg{})
	}()
	p.changed.OnWake(func() { p.options.Clock.at(time.Now(), p, anyAlarm) })
	p.options.Client.Resized().OnWake(func() { go p.loop.Send(resizeMsg{}) })
}

func (p *Program) close() {
	p.mu.Lock()
	p.closed, p.Now = true, time.Now()
	p.farAlarm.Stop()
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
	model = p
	defer p.contain()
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

// tick plays on the clock's own goroutine. A message would wake three more in Bubble Tea, which
// costs about as much as the write does. If the write sticks, the next alarm goes off all the same.
func (p *Program) tick(alarm alarmNumber) {
	defer p.contain()
	painted, jobWaits := p.stepAlone(alarm)
	if jobWaits {
		p.loop.Send(wakeMsg{})
	}
	if painted {
		p.display.Send()
	}
}

func (p *Program) stepAlone(alarm alarmNumber) (painted, jobWaits bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed || alarm != anyAlarm && alarm != p.alarm {
		return false, false
	}
	p.changed.Rearm()
	p.Now = time.Now()
	return p.step(), p.running == nil && len(p.queue) > 0
}

// step does what has come due, paints, and sets the alarm. It reports whether there is a frame to send.
func (p *Program) step() bool {
	if !p.resizeAt.IsZero() && !p.Now.Before(p.resizeAt) {
		p.Resize(p.options.Client.Window())
		p.resizeAt, p.stale = time.Time{}, true
	}
	due := wake.Earliest(p.app.Advance(), p.Top().Advance(), p.advanceNotices(), p.resizeAt, p.checkIdle())
	held := p.Now.Before(p.holdUntil)
	if held {
		due = wake.Earliest(due, p.holdUntil)
	}
	p.setAlarm(due)
	if held {
		return false
	}
	p.draw()
	p.display.MarkPastes = p.prompt.Open() || p.Top().RefusesPastes()
	return p.display.Present()
}

// setAlarm replaces the last one.
func (p *Program) setAlarm(due time.Time) {
	if due.IsZero() || due.Equal(p.alarmAt) && p.Now.Before(due) {
		return
	}
	p.alarm, p.alarmAt = p.alarm+1, due
	if wait := due.Sub(p.Now); wait < near {
		// Due may be a wall-clock time, and the wall clock may have been set since the clock was made.
		p.options.Clock.at(p.Now.Add(wait), p, p.alarm)
	} else {
		p.farAlarm.Reset(time.Until(due))
	}
}
