// Package tui holds the screens. One Bubble Tea program runs each visit, but
// without its renderer or reader: screens draw on a term.Canvas.
package tui

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/versus"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/engine"
)

// ErrClosing ends visits when the server stops.
const ErrClosing = refusal.Error("the arcade is shutting down: please come back in a moment")

// resizeGap spaces out repaints while a window is being dragged.
const resizeGap = 50 * time.Millisecond

// Client is the terminal at the other end.
type Client interface {
	io.ReadWriter
	Abilities() term.Abilities
	// Window returns the latest size, and Resized is signalled when it changes.
	Window() term.Size
	Resized() <-chan struct{}
	// RoundTrip is 0 until it is known. MeasureRoundTrip starts a measurement
	// if one is due, and signals done without waiting when it has a new figure.
	RoundTrip() time.Duration
	MeasureRoundTrip(done wake.Signal)
}

// Session opens screens for one client.
type Session struct {
	// Context's cause, when it ends, is the reason that the visitor is given.
	Context context.Context
	Client  Client
	Service *service.Service
	Metrics *metrics.Metrics
	Actor   identity.Actor
	// IdleTimeout is counted from the last key. 0 means never.
	IdleTimeout time.Duration
	// HasRoom reports whether a newcomer would get in. If so, an idle onlooker may stay.
	HasRoom func() bool
	// Destination is what follows `ssh` to reach this node.
	Destination string
	// Recover is deferred in each goroutine. It ends Context if there is a panic.
	Recover func()
}

// Menu opens the main menu.
func (s *Session) Menu() error { return s.run(func(a *app) { a.push(newMenu(a)) }) }

// Play opens a board, with the menu behind it.
func (s *Session) Play(mode engine.Mode) error {
	return s.run(func(a *app) {
		a.push(newMenu(a))
		a.push(newGame(a, mode))
	})
}

// Versus joins a room, with the menu behind it.
func (s *Session) Versus(code versus.Code) error {
	return s.run(func(a *app) {
		a.push(newMenu(a))
		if err := a.joinMatch(code); err != nil {
			a.end(err)
		}
	})
}

// Replay plays a run back.
func (s *Session) Replay(run service.Replay) error {
	replay, err := run.Start()
	if err != nil {
		return err
	}
	return s.run(func(a *app) { a.push(newReplayer(a, run, replay)) })
}

// Console opens the moderators' console.
func (s *Session) Console() error { return s.run(func(a *app) { a.push(newConsole(a)) }) }

// LiveGames lists what can be watched.
func (s *Session) LiveGames() error { return s.run(func(a *app) { a.push(newLiveGames(a)) }) }

// Watch follows a game.
func (s *Session) Watch(game service.LiveGame) error { return s.run(func(a *app) { a.watch(game) }) }

// run returns nil if the visitor chose to leave, and otherwise the reason.
func (s *Session) run(open func(*app)) error {
	ctx, end := context.WithCancelCause(s.Context)
	defer end(nil)
	visit, err := s.Service.Enter(ctx, s.Actor, end)
	if err != nil {
		return err
	}
	defer visit.Leave()

	a := newApp(s, visit, end)
	defer a.partWith(ctx)
	open(a)
	a.program = tea.NewProgram(a, tea.WithContext(ctx), tea.WithInput(nil), tea.WithOutput(io.Discard),
		tea.WithoutRenderer(), tea.WithFPS(1), tea.WithoutSignalHandler(), tea.WithoutCatchPanics(),
		tea.WithEnvironment([]string{}), tea.WithColorProfile(colorprofile.NoTTY))
	// The pump ends when the channel closes, which follows this function's return.
	go func() {
		defer s.Recover()
		term.Pump(s.Client, func(key term.Key) { a.program.Send(key) })
		a.program.Send(inputEndedMsg{})
	}()
	go a.relay(ctx)
	_, err = a.program.Run()
	if end(err); errors.Is(context.Cause(ctx), errLeft) || errors.Is(context.Cause(ctx), errInputEnded) {
		return nil
	}
	return context.Cause(ctx)
}

var (
	// errLeft is the cause of a visit that the visitor ended.
	errLeft = errors.New("the visitor left")
	// errInputEnded is not a choice to quit a run: a dropped connection looks the same.
	errInputEnded = errors.New("no more keys can come")
)

type (
	wakeMsg       struct{}
	resizeMsg     struct{}
	inputEndedMsg struct{}
)

// relay passes signals on.
func (a *app) relay(ctx context.Context) {
	a.program.Send(wakeMsg{})
	for {
		select {
		case <-a.visit.Wake:
			go a.ring()
		case <-a.Client.Resized():
			a.program.Send(resizeMsg{})
		case <-ctx.Done():
			return
		}
	}
}

// partWith runs on every way out: it saves a run in progress, restores the
// terminal, and says what became of the last run.
func (a *app) partWith(ctx context.Context) {
	why := engine.EndDisconnect
	if cause := context.Cause(ctx); errors.Is(cause, errLeft) {
		why = engine.EndQuit
	} else if errors.Is(cause, ErrClosing) {
		why = engine.EndShutdown
	}
	a.mu.Lock()
	a.closed, a.now = true, time.Now()
	a.alarm.Stop()
	a.mu.Unlock()
	func() {
		defer a.display.Close()
		for _, s := range slices.Backward(a.stack) {
			s.close(why)
		}
	}()
	a.finishJobs()
	if last := a.lastRun; last != nil {
		for _, line := range last.farewell() {
			fmt.Fprint(a.Client, line, "\r\n")
		}
	}
}
