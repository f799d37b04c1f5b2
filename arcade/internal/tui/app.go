package tui

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"arcade.example/snake/arcade/internal/board"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// screen is one page of the arcade. Its methods run on the program's goroutine.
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
	needs() term.Size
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
func (page) needs() term.Size   { return board.SoloSize }
func (page) busy() bool         { return false }
func (page) close(engine.End)   {}

// app is the Bubble Tea model: a stack of screens and what they share.
type app struct {
	*Session
	*term.Painter
	display *term.Display
	visit   *service.Visit
	end     context.CancelCauseFunc
	alarm   *time.Timer

	stack  []screen
	prompt *prompt
	jobs
	notices

	now, lastKey time.Time
	// stale means that the canvas must be drawn afresh.
	stale    bool
	resizeAt time.Time
	bulletin *service.Bulletin
	settings service.Settings
	// bests are this visit's, which for a guest are the only ones.
	bests   map[db.Board]int
	lastRun *finishedRun
}

func newApp(s *Session, visit *service.Visit, end context.CancelCauseFunc) *app {
	now := time.Now()
	a := &app{Session: s, visit: visit, end: end, alarm: time.NewTimer(0), now: now, lastKey: now,
		bulletin: s.Service.Bulletin(), settings: visit.Self().Settings, bests: map[db.Board]int{}}
	a.notices.self, a.notices.announcedAt = visit.Self(), a.bulletin.AnnouncedAt
	a.Painter = term.NewPainter(s.Client.Window(), a.chosenPalette())
	a.display = term.NewDisplay(s.Client, a.Painter, visit.Wake)
	s.Client.MeasureRoundTrip(visit.Wake)
	return a
}

func (a *app) chosenPalette() *term.Palette {
	if a.settings.Plain {
		return board.Themes()[0].Palette(term.Plain)
	}
	return board.ThemeNamed(a.settings.Theme).Palette(a.Client.Depth())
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

// Init has nothing to start: the alarm is already set for now.
func (a *app) Init() tea.Cmd { return nil }

// View is empty, as Update paints.
func (a *app) View() tea.View { return tea.View{} }

// Update handles a message, does what has come due, and paints.
func (a *app) Update(msg tea.Msg) (model tea.Model, cmd tea.Cmd) {
	defer a.Recover()
	model, a.now = a, time.Now()
	switch msg := msg.(type) {
	case term.Key:
		a.key(msg)
	case jobDone:
		a.finishJob(msg)
	case resizeMsg:
		if a.resizeAt.IsZero() {
			a.resizeAt = a.now.Add(resizeGap)
		}
	case wakeMsg:
	default:
		return a, nil
	}
	a.followWindow()
	a.followBulletin()
	due := earliest(a.top().advance(), a.advanceNotices(), a.resizeAt, a.checkIdle())
	if a.bulletin.Closing && !a.top().busy() {
		a.end(ErrClosing)
	}
	if a.now.Before(a.holdUntil) {
		due = earliest(due, a.holdUntil)
	} else {
		a.paint()
	}
	if !due.IsZero() {
		a.alarm.Reset(time.Until(due))
	}
	return a, a.nextJob()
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
	a.lastKey = a.now
	switch {
	case key.Code == term.CtrlC:
		a.end(errLeft)
	case key.Code == term.CtrlL:
		a.usePalette()
	case !a.fits():
	case a.prompt != nil:
		a.prompt.key(key.Code)
	default:
		a.top().key(key)
	}
}

func (a *app) usePalette() {
	a.SetPalette(a.chosenPalette())
	a.stale = true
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

func (a *app) checkIdle() time.Time {
	if a.IdleTimeout == 0 {
		return time.Time{}
	}
	limit := a.lastKey.Add(a.IdleTimeout)
	if a.now.Before(limit) {
		return limit
	}
	a.Metrics.Refused(metrics.Idle)
	a.IdleTimeout = 0
	a.end(service.Refuse("you were idle for %s, so your place went to someone else", limit.Sub(a.lastKey)))
	return time.Time{}
}

func (a *app) paint() {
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
	a.display.Present()
}
