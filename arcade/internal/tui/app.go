package tui

import (
	"context"
	"runtime"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// screen is one page of the arcade.
type screen interface {
	// show is called when the screen comes to the top, and refresh when the database has changed under it.
	show()
	refresh()
	key(term.Key)
	// advance does what is due by now, and returns when it must next be called, or zero.
	advance() time.Time
	// draw paints a cleared canvas. retouch may bring the last drawing up to
	// date instead, and reports whether it did.
	draw()
	retouch() bool
	// needs is the least window that the screen can be shown in, and noticeRoom where a notice hides nothing.
	needs() term.Size
	noticeRoom() rect
	// passive is true for a screen that people leave open to look at.
	passive() bool
	// busy is true while there is a game that a stopping server should wait for.
	busy() bool
	close(why engine.End)
}

// page gives a screen the app, and the defaults of one that sits still.
type page struct{ *app }

func (p page) show()            { p.visit.SetActivity(service.InMenu) }
func (page) refresh()           {}
func (page) advance() time.Time { return time.Time{} }
func (page) retouch() bool      { return false }
func (page) needs() term.Size   { return leastWindow }
func (page) passive() bool      { return false }
func (page) busy() bool         { return false }
func (page) close(engine.End)   {}

func (p page) noticeRoom() rect {
	if p.Width < wideStage { // the score is in the top row
		return p.wholeRow(p.Height - 1)
	}
	return p.wholeRow(0)
}

// app is the Bubble Tea model: a stack of screens and what they share.
type app struct {
	*Session
	*term.Painter
	display *term.Display
	visit   *service.Visit
	end     context.CancelCauseFunc
	program *tea.Program

	// mu guards the rest, and the screens, which both the event loop and the alarm work on.
	mu      sync.Mutex
	alarm   *time.Timer
	alarmAt time.Time
	closed  bool

	stack  []screen
	prompt *prompt
	jobs
	notices

	now, idleAt time.Time
	inputEnded  bool
	// stale means that the canvas must be drawn afresh.
	stale       bool
	resizeAt    time.Time
	shownPingMS int64
	bulletin    *service.Bulletin
	settings    identity.Settings
	// bests are this visit's, which for a guest are the only ones.
	bests   map[db.Board]int
	lastRun *finishedRun
}

func newApp(s *Session, visit *service.Visit, end context.CancelCauseFunc) *app {
	now := time.Now()
	a := &app{Session: s, visit: visit, end: end, now: now, idleAt: now.Add(s.IdleTimeout),
		bulletin: s.Service.Bulletin(), settings: visit.Self().Settings, bests: map[db.Board]int{}}
	a.self = visit.Self()
	for _, past := range a.bulletin.Announcements {
		a.announced = past.ID
	}
	a.Painter = term.NewPainter(s.Client.Window(), a.chosenLook())
	a.display = term.NewDisplay(s.Client, a.Painter, visit.Wake)
	a.alarm = time.AfterFunc(time.Hour, a.ring)
	s.Client.MeasureRoundTrip(visit.Wake)
	return a
}

func (a *app) top() screen { return a.stack[len(a.stack)-1] }

func (a *app) push(s screen) {
	a.stack = append(a.stack, s)
	a.reveal()
}

// back closes the top screen. From the last one, it leaves.
func (a *app) back() {
	if len(a.stack) == 1 {
		a.end(errLeft)
		return
	}
	a.top().close(engine.EndQuit)
	a.stack = a.stack[:len(a.stack)-1]
	a.reveal()
}

func (a *app) reveal() {
	a.stale = true
	a.top().show()
	a.top().refresh()
	a.holdPaintForJobs(a.now)
}

func (a *app) fits() bool { return a.Size.Holds(a.top().needs()) }

// Init has nothing to start.
func (a *app) Init() tea.Cmd { return nil }

// View is empty, as Update paints.
func (a *app) View() tea.View { return tea.View{} }

// Update takes keys, resizes and the answers to jobs.
func (a *app) Update(msg tea.Msg) (model tea.Model, cmd tea.Cmd) {
	model = a
	defer a.Recover()
	a.mu.Lock()
	defer a.mu.Unlock()
	a.now = time.Now()
	switch msg := msg.(type) {
	case term.Key:
		a.key(msg)
	case jobDone:
		a.finishJob(msg)
	case resizeMsg:
		if a.resizeAt.IsZero() {
			a.resizeAt = a.now.Add(resizeGap)
		}
	case inputEndedMsg:
		a.inputEnded = true
	case wakeMsg:
	default:
		return a, nil
	}
	if a.step() {
		go a.display.Send()
	}
	return a, a.nextJob()
}

// ring plays a tick on the alarm's own goroutine. A message would wake three
// more in Bubble Tea, which costs about as much as the write does. If the write
// sticks, the next alarm rings all the same.
func (a *app) ring() {
	growStack(false)
	defer a.Recover()
	painted, jobWaits := a.stepAlone()
	if jobWaits {
		a.program.Send(wakeMsg{})
	}
	if painted {
		a.display.Send()
	}
}

// growStack makes a new goroutine's stack as large as a tick needs while there
// is nothing on it to move. Growing by stages on the way down took a tenth of the CPU.
//
//go:noinline
func growStack(touch bool) {
	if touch { // the call reserves the room either way
		var room [4 << 10]byte
		runtime.KeepAlive(&room)
	}
}

func (a *app) stepAlone() (painted, jobWaits bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.closed {
		return false, false
	}
	a.now = time.Now()
	return a.step(), a.running == nil && len(a.queue) > 0
}

// step does what has come due, paints, and sets the alarm. It reports whether there is a frame to send.
func (a *app) step() bool {
	a.followWindow()
	a.followBulletin()
	due := earliest(a.top().advance(), a.advanceNotices(), a.resizeAt, a.checkIdle())
	if a.bulletin.Closing && !a.top().busy() {
		a.end(ErrClosing)
	}
	held := a.now.Before(a.holdUntil)
	if held {
		due = earliest(due, a.holdUntil)
	}
	// Moving a pending timer makes the runtime sort all of them again, so a key leaves it alone.
	if !due.IsZero() && (!due.Equal(a.alarmAt) || !a.now.Before(due)) {
		a.alarmAt = due
		a.alarm.Reset(time.Until(due))
	}
	return !held && a.paint()
}

func earliest(times ...time.Time) (first time.Time) {
	for _, t := range times {
		if !t.IsZero() && (first.IsZero() || t.Before(first)) {
			first = t
		}
	}
	return first
}

func (a *app) key(key term.Key) {
	a.idleAt = a.now.Add(a.IdleTimeout)
	switch {
	// In a game, Ctrl+D is too easily a slip of the finger that steers right.
	case key.Code == term.CtrlC || key.Code == term.CtrlD && a.prompt == nil && !a.top().busy():
		a.end(errLeft)
	case key.Code == term.CtrlL:
		a.useLook()
	case !a.fits():
		if isBack(key.Code) && !a.top().busy() {
			a.prompt = nil
			a.back()
		}
	case a.prompt != nil:
		a.prompt.key(key)
	default:
		a.top().key(key)
	}
}

func (a *app) followWindow() {
	if !a.resizeAt.IsZero() && !a.now.Before(a.resizeAt) {
		a.Resize(a.Client.Window())
		a.resizeAt, a.stale = time.Time{}, true
	}
}

func (a *app) followBulletin() {
	before := a.bulletin
	if a.bulletin = a.Service.Bulletin(); a.bulletin.Revision != before.Revision || a.bulletin.Day != before.Day {
		a.top().refresh()
	}
}

func (a *app) paint() bool {
	if a.stale || !a.fits() || !a.top().retouch() {
		a.stale = false
		a.Clear()
		if a.fits() {
			a.top().draw()
			a.prompt.draw()
			a.drawNotice()
		} else {
			a.drawTooSmall()
		}
	}
	a.display.MarkPastes = a.prompt != nil
	return a.display.Present()
}
