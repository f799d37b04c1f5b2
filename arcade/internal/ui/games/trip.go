package games

import (
	"cmp"
	"time"

	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
)

// connecting is on show while another node is asked. It takes no keys, so that one errand cannot begin twice.
type connecting struct{ tui.Page }

func (c *connecting) Key(term.Key)  {}
func (c *connecting) Busy() bool    { return true }
func (c *connecting) Passive() bool { return true }
func (c *connecting) Draw()         { c.Centre(c.Height/2, widget.Dim("Connecting…")) }

// away holds the place of a screen that another node shows.
type away struct {
	tui.Page
	errand presence.Errand
}

func (a *away) Key(term.Key)                {}
func (a *away) Draw()                       {}
func (a *away) Busy() bool                  { return true }
func (a *away) Passive() bool               { return a.errand.Goal == presence.ToWatch }
func (a *away) Activity() presence.Activity { return a.errand.Activity() }

// lendTo gives the terminal to another node for a trip, and then goes on as that node says.
func (a *Area) lendTo(trip *session.Trip, errand presence.Errand) {
	screen := &away{Page: a.Page, errand: errand}
	a.Page.Push(screen)
	a.Session.BeginTrip(trip)
	var back session.Return
	a.Page.Lend(func() { back = trip.Relay() }, func() {
		a.Session.EndTrip(back)
		if back.EndsVisit {
			a.Session.Visitor().Eject(cmp.Or(back.Homeward.Refusal(), tui.ErrLeft))
			return
		}
		a.Page.BackThrough(func(s tui.Screen) bool { return s == screen })
		a.showRefusal(back.Homeward.Refusal())
		if next := back.Homeward.Next; next.Goal != "" {
			a.Go(next)
		}
	})
}

// exit lies under a screen that has no menu behind it, and ends the session once it is uncovered.
type exit struct {
	tui.Page
	leave func(why error)
	// why is the refusal that uncovered it, if one did.
	why error
}

// OverExit opens an exit for another screen to open over. leave must end the session.
func (a *Area) OverExit(leave func(why error)) *Area {
	a.Page.Push(&exit{Page: a.Page, leave: leave})
	return a
}

func (e *exit) Key(term.Key) {}
func (e *exit) Draw()        {}

func (e *exit) Advance() time.Time {
	e.leave(e.why)
	return time.Time{}
}
