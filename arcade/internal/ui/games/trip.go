package games

import (
	"cmp"

	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
)

// connecting is on show while another node is asked.
type connecting struct {
	tui.Page
	isClosed bool
}

func (c *connecting) Busy() bool    { return true }
func (c *connecting) Passive() bool { return true }
func (c *connecting) Close()        { c.isClosed = true }

func (c *connecting) Key(key term.Key) {
	if widget.IsBack(key.Code) {
		c.Back()
	}
}

func (c *connecting) Draw() {
	c.Centre(c.Height/2, widget.Dim("Connecting..."))
	c.KeyBar(widget.BackKey)
}

// tripScreen holds the place of a screen that another node shows.
type tripScreen struct {
	tui.Page
	errand presence.Errand
}

func (t *tripScreen) Key(term.Key)                {}
func (t *tripScreen) Draw()                       {}
func (t *tripScreen) Busy() bool                  { return true }
func (t *tripScreen) Passive() bool               { return t.errand.Goal == presence.ToWatch }
func (t *tripScreen) Activity() presence.Activity { return t.errand.Activity() }

// lendTo gives the terminal to another node for a trip, and then goes on as that node says.
func (a *Area) lendTo(trip *session.Trip, errand presence.Errand) {
	screen := &tripScreen{Page: a.Page, errand: errand}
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
		if challenger := back.Homeward.Missed; challenger != "" {
			a.TellOfMissedChallenge(challenger)
		}
		if next := back.Homeward.Next; next.Goal != "" {
			a.Go(next)
		}
	})
}
