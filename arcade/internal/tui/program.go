package tui

import (
	"context"
	"errors"
	"io"
	"runtime"
	"slices"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/wake"
)

// resizeGap spaces out repaints while a window is being dragged.
const resizeGap = 50 * time.Millisecond

var (
	// ErrLeft is the cause of a program that the visitor ended.
	ErrLeft = errors.New("the visitor left")
	// ErrInputEnded is not a choice to quit a run: a dropped connection looks the same.
	ErrInputEnded = errors.New("no more keys can come")
)

// Backstage is what goes on behind whichever screen is on show.
type Backstage interface {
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
	backstage Backstage
	display   term.Display
	changed   wake.Signal
	loop      *tea.Program

	// mu guards the rest and the UI, which both the event loop and the alarm work on.
	mu                sync.Mutex
	alarm             *time.Timer
	alarmAt, resizeAt time.Time
	closed            bool
}

// New returns a program without a screen, which looks again whenever changed is sent. Calling end must end ctx.
func New(
	ctx context.Context, end context.CancelCauseFunc, options Options, look term.Look, changed wake.Signal,
) *Program {
	now := time.Now()
	p := &Program{UI: UI{Now: now, options: options, ctx: ctx, end: end, idleAt: now.Add(options.IdleTimeout)},
		display: term.NewDisplay(options.Client, options.Client.Window(), look, changed), changed: changed}
	p.Painter = &p.display.Painter
	return p
}

// Run shows the screens until the context ends. On every way out, it gives the terminal back as it was.
func (p *Program) Run(backstage Backstage) {
	p.backstage = backstage
	p.alarm = time.AfterFunc(time.Hour, p.onAlarm)
	defer p.close()
	p.loop = tea.NewProgram(p, tea.WithContext(p.ctx), tea.WithInput(nil), tea.WithOutput(io.Discard),
		tea.WithoutRenderer(), tea.WithFPS(1), tea.WithoutSignalHandler(), tea.WithoutCatchPanics(),
		tea.WithEnvironment([]string{}), tea.WithColorProfile(colorprofile.NoTTY))
	// The pump ends when the channel closes, which follows this function's return.
	go func() {
		defer p.contain()
		term.Pump(p.options.Client, func(key term.Key) { p.loop.Send(key) })
		p.loop.Send(inputEndedMsg{})
	}()
	go p.relay()
	_, err := p.loop.Run()
	p.end(err)
}

// relay passes signals on.
func (p *Program) relay() {
	p.loop.Send(wakeMsg{})
	for {
		select {
		case <-p.changed:
			go p.onAlarm()
		case <-p.options.Client.Resized():
			p.loop.Send(resizeMsg{})
		case <-p.ctx.Done():
			return
		}
	}
}

func (p *Program) close() {
	p.mu.Lock()
	p.closed, p.Now = true, time.Now()
	p.alarm.Stop()
	p.mu.Unlock()
	defer p.finishJobs()
	defer p.display.Close()
	p.backstage.Close()
	for _, screen := range slices.Backward(p.stack) {
		screen.Close()
	}
}

// Init has nothing to start.
func (p *Program) Init() tea.Cmd { return nil }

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

// onAlarm plays a tick on the alarm's own goroutine. A message would wake three
// more in Bubble Tea, which costs about as much as the write does. If the write
// sticks, the next alarm goes off all the same.
func (p *Program) onAlarm() {
	growStack(false)
	p.tick()
}

func (p *Program) tick() {
	defer p.contain()
	painted, jobWaits := p.stepAlone()
	if jobWaits {
		p.loop.Send(wakeMsg{})
	}
	if painted {
		p.display.Send()
	}
}

// growStack makes a new goroutine's stack as large as a tick needs while there
// is nothing on it to move. BenchmarkAlarm shows what that saves.
//
//go:noinline
func growStack(touch bool) {
	if touch { // the call reserves the room either way
		var room [4 << 10]byte
		runtime.KeepAlive(&room)
	}
}

func (p *Program) stepAlone() (painted, jobWaits bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return false, false
	}
	p.Now = time.Now()
	return p.step(), p.running == nil && len(p.queue) > 0
}

// step does what has come due, paints, and sets the alarm. It reports whether there is a frame to send.
func (p *Program) step() bool {
	if !p.resizeAt.IsZero() && !p.Now.Before(p.resizeAt) {
		p.Resize(p.options.Client.Window())
		p.resizeAt, p.stale = time.Time{}, true
	}
	due := Earliest(p.backstage.Advance(), p.Top().Advance(), p.advanceNotices(), p.resizeAt, p.checkIdle())
	held := p.Now.Before(p.holdUntil)
	if held {
		due = Earliest(due, p.holdUntil)
	}
	// Moving a pending timer makes the runtime sort all of them again, so a key leaves it alone.
	if !due.IsZero() && (!due.Equal(p.alarmAt) || !p.Now.Before(due)) {
		p.alarmAt = due
		p.alarm.Reset(time.Until(due))
	}
	if held {
		return false
	}
	p.draw()
	p.display.MarkPastes = p.prompt.Open() || p.Top().RefusesPastes()
	return p.display.Present()
}

// Earliest passes over zero times, which mean never.
func Earliest(times ...time.Time) (first time.Time) {
	for _, t := range times {
		if !t.IsZero() && (first.IsZero() || t.Before(first)) {
			first = t
		}
	}
	return first
}
