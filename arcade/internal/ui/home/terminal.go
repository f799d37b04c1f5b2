// Package home is where a visitor arrives: it runs their session in a terminal, with the menu and the help, and joins
// up the other areas of screens.
package home

import (
	"context"
	"errors"
	"fmt"

	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/resume"
	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/games"
	"arcade.example/snake/arcade/internal/ui/settings"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Terminal opens a first screen for one client. Each method returns nil when the visitor chooses to leave, and
// otherwise the reason that they had to. A game has the menu behind it.
type Terminal struct {
	// Context's cause, when it ends, is the reason that the visitor is given.
	Context context.Context
	tui.Options
	Pinger      session.Pinger
	Node        *node.Node
	Carrier     session.Carrier
	Ticket      session.Ticket
	Destination games.Destination
}

// Menu opens the main menu.
func (t *Terminal) Menu() error { return t.show((*navigator).menu) }

// Console opens the moderators' console.
func (t *Terminal) Console() error { return t.show((*navigator).console) }

// Play opens a ranked run. The contest may be nil.
func (t *Terminal) Play(mode engine.Mode, contest *db.Contest) error {
	return t.show(func(n *navigator) { n.overMenu().Play(mode, contest) })
}

// PlayMaze opens a run on a day's maze.
func (t *Terminal) PlayMaze(day db.Day) error {
	return t.run(func(n *navigator) error { return n.overMenu().PlayMaze(day) })
}

// Practise opens a practice run.
func (t *Terminal) Practise() error { return t.show(func(n *navigator) { n.overMenu().Practise() }) }

// Race opens a race against a run's ghost.
func (t *Terminal) Race(run runs.Replay) error {
	return t.run(func(n *navigator) error { return n.overMenu().Race(run) })
}

// Go sets off on an errand, on whichever node that leads to.
func (t *Terminal) Go(errand presence.Errand) error {
	return t.run(func(n *navigator) error {
		if errand.Goal != presence.ToWatch {
			return n.overMenu().GoAsCommanded(errand)
		}
		return n.games.OverExit().GoAsCommanded(errand)
	})
}

// Resume opens a run that was cut, paused.
func (t *Terminal) Resume(token db.RunToken) error {
	return t.run(func(n *navigator) error {
		fetch := n.session.Fetcher(token)
		fetched, err := fetch(t.Context)
		if err != nil {
			return err
		}
		return n.overMenu().Resume(fetched)
	})
}

// Replay plays a run back.
func (t *Terminal) Replay(run runs.Replay) error {
	return t.run(func(n *navigator) error { return n.games.Replay(run) })
}

// Match plays a match back.
func (t *Terminal) Match(match runs.Match) error {
	return t.show(func(n *navigator) { n.games.ReplayMatch(match) })
}

// LiveGames lists what can be watched.
func (t *Terminal) LiveGames() error { return t.show(func(n *navigator) { n.games.LiveGames() }) }

// overMenu opens the menu, for a game to open over it.
func (n *navigator) overMenu() *games.Area {
	n.menu()
	return &n.games
}

// show is run for a screen that cannot fail to open.
func (t *Terminal) show(open func(*navigator)) error {
	return t.run(func(n *navigator) error {
		open(n)
		return nil
	})
}

func (t *Terminal) run(open func(*navigator) error) error {
	s, err := session.Open(t.Context, t.Node, &t.Ticket, t.Pinger)
	if err != nil {
		return err
	}
	defer s.Close(engine.EndDisconnect) // This is for a session that never shows a screen.
	program, app, err := t.openFirst(s, open)
	if err != nil {
		return err
	}
	program.Run(app)
	return t.sayFarewell(s, app.games)
}

// openFirst is a function of its own so that its large stack frame is gone while the program runs.
func (t *Terminal) openFirst(s *session.Session, open func(*navigator) error) (*tui.Program, *app, error) {
	capabilities, visitor := t.Client.Capabilities(), s.Visitor()
	program := tui.New(s.Context(), visitor.Eject, t.Options, settings.Look(capabilities, s.Settings()), visitor.Waker)
	nav := t.newNavigator(tui.Page{UI: &program.UI}, s)
	a := &app{ui: &program.UI, session: s, games: &nav.games, capabilities: capabilities}
	a.applySettings()
	program.UI.Zone = s.Bulletin().Zone
	return program, a, open(nav)
}

func (t *Terminal) sayFarewell(s *session.Session, area *games.Area) error {
	why := context.Cause(s.Context())
	if errors.Is(why, resume.ErrTakenOver) { // The run goes on in another window, so it has no result to tell here.
		return why
	}
	for _, line := range area.Farewell() {
		fmt.Fprint(t.Client, line, "\r\n")
	}
	if errors.Is(why, tui.ErrLeft) || errors.Is(why, tui.ErrInputEnded) {
		return nil
	}
	return why
}
