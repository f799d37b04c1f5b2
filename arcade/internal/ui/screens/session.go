// Package screens holds what a player sees.
package screens

import (
	"context"
	"errors"
	"fmt"

	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/resume"
	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Destination is how friends reach this node. It prints as what follows `ssh`.
type Destination struct {
	SSH string
	// Web is the website's public address, if it has one.
	Web string
}

func (d Destination) String() string { return d.SSH }

// link is empty without a website, or for a run that the public cannot see.
func (d Destination) link(saved db.Saved) string {
	if d.Web == "" || saved.Run == 0 || saved.Best.Rank == 0 {
		return ""
	}
	return wording.RunURL(d.Web, saved.Run)
}

// Terminal opens screens for one client.
type Terminal struct {
	// Context's cause, when it ends, is the reason that the visitor is given.
	Context context.Context
	tui.Options
	Pinger      session.Pinger
	Node        *node.Node
	Actor       identity.Actor
	Destination Destination
	// NewConsole makes the moderators' screen.
	NewConsole func(*tui.UI, *session.Session, func(db.RunID), func(db.MatchID)) tui.Screen
}

// Menu opens the main menu.
func (t *Terminal) Menu() error { return t.run(func(o opener) error { o.menu(); return nil }) }

// Play opens a board, with the menu behind it. The contest may be nil.
func (t *Terminal) Play(mode engine.Mode, contest *db.Contest) error {
	return t.run(func(o opener) error { o.menu(); o.play(mode, contest); return nil })
}

// Practise is Play by the visitor's practice settings.
func (t *Terminal) Practise() error {
	return t.run(func(o opener) error { o.menu(); o.practise(); return nil })
}

// World joins the shared world, with the menu behind it.
func (t *Terminal) World() error {
	return t.run(func(o opener) error { o.menu(); o.world(); return nil })
}

// Race is Play against a run's ghost.
func (t *Terminal) Race(run runs.Replay) error {
	return t.run(func(o opener) error { o.menu(); return o.race(run) })
}

// Match plays a match back.
func (t *Terminal) Match(match runs.Match) error {
	return t.run(func(o opener) error { o.replayMatch(match); return nil })
}

// Resume opens a run that was cut, paused, with the menu behind it.
func (t *Terminal) Resume(token db.RunToken) error {
	return t.run(func(o opener) error {
		fetched, err := o.session.Fetcher(token)(t.Context)
		if err != nil {
			return err
		}
		o.menu()
		return o.resume(fetched)
	})
}

// Versus joins a room, with the menu behind it.
func (t *Terminal) Versus(code versus.Code) error {
	return t.run(func(o opener) error { o.menu(); return o.match(code) })
}

// Replay plays a run back.
func (t *Terminal) Replay(run runs.Replay) error {
	return t.run(func(o opener) error { return o.replay(run) })
}

// Console opens the moderators' console.
func (t *Terminal) Console() error { return t.run(func(o opener) error { o.console(); return nil }) }

// LiveGames lists what can be watched.
func (t *Terminal) LiveGames() error {
	return t.run(func(o opener) error { o.liveGames(); return nil })
}

// Watch follows a game.
func (t *Terminal) Watch(live presence.LiveGame) error {
	return t.run(func(o opener) error { o.watch(live); return nil })
}

// run returns nil if the visitor chose to leave, and otherwise the reason.
func (t *Terminal) run(open func(opener) error) error {
	s, err := session.Open(t.Context, t.Node, t.Actor, t.Pinger)
	if err != nil {
		return err
	}
	defer s.Close(engine.EndDisconnect) // This is for a session that never shows a screen.
	program, app, err := t.openFirst(s, open)
	if err != nil {
		return err
	}
	program.Run(app)
	return t.sayFarewell(s)
}

// openFirst is a function of its own so that its large stack frame is gone while the program runs.
func (t *Terminal) openFirst(s *session.Session, open func(opener) error) (*tui.Program, *app, error) {
	abilities, visitor := t.Client.Abilities(), s.Visitor()
	program := tui.New(s.Context(), visitor.Eject, t.Options, lookFor(abilities, s.Settings()), visitor.Waker)
	a := &app{ui: &program.UI, session: s, abilities: abilities}
	a.applySettings()
	return program, a, open(opener{t, tui.Page{UI: &program.UI}, s})
}

func (t *Terminal) sayFarewell(s *session.Session) error {
	why := context.Cause(s.Context())
	if errors.Is(why, resume.ErrTakenOver) {
		return why
	}
	for _, line := range farewell(s, t.Destination) {
		fmt.Fprint(t.Client, line, "\r\n")
	}
	if errors.Is(why, tui.ErrLeft) || errors.Is(why, tui.ErrInputEnded) {
		return nil
	}
	return why
}
