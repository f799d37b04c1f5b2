// Package screens holds what a player sees.
package screens

import (
	"context"
	"errors"
	"fmt"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/resume"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// ErrClosing ends visits when the server stops.
var ErrClosing = refusal.New(refusal.Unavailable, "the arcade is shutting down").
	WithAdvice("please come back in a moment")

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

// Session opens screens for one client.
type Session struct {
	// Context's cause, when it ends, is the reason that the visitor is given.
	Context context.Context
	tui.Options
	Pinger      presence.Pinger
	Service     *service.Service
	Actor       identity.Actor
	Destination Destination
	// NewConsole makes the moderators' screen.
	NewConsole func(*tui.UI, *presence.Visit, func(db.RunID), func(db.MatchID)) tui.Screen
}

// Menu opens the main menu.
func (s *Session) Menu() error { return s.run(func(o opener) error { o.menu(); return nil }) }

// Play opens a board, with the menu behind it. The contest may be nil.
func (s *Session) Play(mode engine.Mode, contest *db.Contest) error {
	return s.run(func(o opener) error { o.menu(); o.game(game.SoloIn(mode), contest); return nil })
}

// Practise is Play by the visitor's practice settings.
func (s *Session) Practise() error {
	return s.run(func(o opener) error { o.menu(); o.game(game.Variant{Kind: game.Practice}, nil); return nil })
}

// World joins the shared world, with the menu behind it.
func (s *Session) World() error {
	return s.run(func(o opener) error { o.menu(); o.world(); return nil })
}

// Race is Play against a run's ghost.
func (s *Session) Race(run service.Replay) error {
	return s.run(func(o opener) error { o.menu(); return o.race(run) })
}

// Match plays a match back.
func (s *Session) Match(match service.Match) error {
	return s.run(func(o opener) error { o.replayMatch(match); return nil })
}

// Resume opens a run that was cut, paused, with the menu behind it.
func (s *Session) Resume(token db.RunToken) error {
	return s.run(func(o opener) error {
		err := s.Service.Resume(s.Context, o.visit, token)
		if err == nil {
			o.menu()
			o.resumed()
		}
		return err
	})
}

// Versus joins a room, with the menu behind it.
func (s *Session) Versus(code versus.Code) error {
	return s.run(func(o opener) error { o.menu(); return o.match(code) })
}

// Replay plays a run back.
func (s *Session) Replay(run service.Replay) error {
	return s.run(func(o opener) error { return o.replay(run) })
}

// Console opens the moderators' console.
func (s *Session) Console() error { return s.run(func(o opener) error { o.console(); return nil }) }

// LiveGames lists what can be watched.
func (s *Session) LiveGames() error { return s.run(func(o opener) error { o.liveGames(); return nil }) }

// Watch follows a game.
func (s *Session) Watch(live presence.LiveGame) error {
	return s.run(func(o opener) error { o.watch(live); return nil })
}

// run returns nil if the visitor chose to leave, and otherwise the reason.
func (s *Session) run(open func(opener) error) error {
	ctx, end := context.WithCancelCause(s.Context)
	defer end(nil)
	visit, err := s.Service.Enter(ctx, s.Actor, presence.Connection{Pinger: s.Pinger, Eject: end})
	if err != nil {
		return err
	}
	defer visit.Leave(engine.EndDisconnect) // if no screen ever shows
	program, behind, err := s.openFirst(ctx, visit, open)
	if err != nil {
		return err
	}
	program.Run(behind)
	return s.sayFarewell(ctx, visit)
}

func (s *Session) openFirst(
	ctx context.Context, visit *presence.Visit, open func(opener) error,
) (*tui.Program, *backstage, error) {
	visit.MeasureRoundTrip(visit.Waker)
	abilities := s.Client.Abilities()
	program := tui.New(ctx, visit.Eject, s.Options, lookFor(abilities, visit.Settings()), visit.Waker)
	behind := newBackstage(ctx, &program.UI, visit, abilities)
	return program, behind, open(opener{s, tui.Page{UI: &program.UI}, visit})
}

func (s *Session) sayFarewell(ctx context.Context, visit *presence.Visit) error {
	why := context.Cause(ctx)
	if errors.Is(why, resume.ErrTakenOver) {
		return why
	}
	for _, line := range farewell(visit, s.Destination) {
		fmt.Fprint(s.Client, line, "\r\n")
	}
	if !errors.Is(why, tui.ErrLeft) && !errors.Is(why, tui.ErrInputEnded) {
		return why
	}
	return nil
}
