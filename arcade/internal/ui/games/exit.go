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

// exit lies under a screen that has no menu behind it, and ends the session once it is uncovered.
type exit struct {
	tui.Page
	session *session.Session
	// leadsHome is set for a visitor who has been carried here.
	leadsHome bool
	// news is what they would have been told, had there been a menu.
	news session.Homeward
}

// OverExit opens the way out of the arcade, for another screen to open over.
func (a *Area) OverExit() *Area {
	a.Page.Push(&exit{Page: a.Page, session: a.Session})
	return a
}

// OverWayHome is OverExit for the way back to the visitor's own node.
func (a *Area) OverWayHome() *Area {
	a.Page.Push(&exit{Page: a.Page, session: a.Session, leadsHome: true})
	return a
}

// holdsChallenge keeps a visitor for one that can be answered only on this node.
func (e *exit) holdsChallenge() bool {
	challenge := e.session.ReceivedChallenge()
	return e.leadsHome && challenge != nil && challenge.Outcome(e.Now) == presence.Unanswered
}

func (e *exit) Advance() time.Time {
	if !e.holdsChallenge() {
		e.leave()
	}
	return time.Time{}
}

func (e *exit) Key(key term.Key) {
	if widget.IsBack(key.Code) {
		e.leave()
	}
}

func (e *exit) Draw() {
	if e.holdsChallenge() {
		e.Centre(e.Height/2, widget.Normal("A challenge has waited for you."))
		e.KeyBar(widget.BackKey)
	}
}

func (e *exit) leave() {
	if e.leadsHome {
		e.session.Visitor().Eject(e.news)
	} else {
		e.session.Visitor().Eject(cmp.Or(e.news.Refusal(), tui.ErrLeft))
	}
}
