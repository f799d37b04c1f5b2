package games

import (
	"errors"

	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
)

// Go sets off on an errand from a screen, which shows any refusal as a notice.
func (a *Area) Go(errand presence.Errand) { a.showRefusal(a.setOff(errand, a.showRefusal)) }

// GoAsCommanded sets off on the errand that a visit has begun with, which a refusal ends. A node that is out of
// reach is a fault of ours and may pass, so it leaves them in the menu.
func (a *Area) GoAsCommanded(errand presence.Errand) error {
	return a.setOff(errand, func(why error) {
		if errors.Is(why, node.ErrOutOfReach) {
			a.showRefusal(why)
		} else if why != nil {
			a.Session.Visitor().Eject(why)
		}
	})
}

// setOff opens an errand's screen, on whichever node that must be. If it has to ask, it returns nil, and later tells
// settled how that went.
func (a *Area) setOff(errand presence.Errand, settled func(error)) error {
	depart := a.Session.DepartureFor(errand)
	if depart == nil {
		return a.OpenHere(errand)
	}
	waiting := &connecting{Page: a.Page}
	a.Page.Push(waiting)
	var (
		trip *session.Trip
		err  error
	)
	a.Page.Spawn(func() { trip, err = depart(a.Carrier) }, func() {
		if !waiting.isClosed {
			a.Page.BackThrough(func(s tui.Screen) bool { return s == waiting })
			settled(a.arrive(errand, trip, err))
		} else if trip != nil {
			trip.Drop()
		}
	})
	return nil
}

// arrive takes what a departure has returned.
func (a *Area) arrive(errand presence.Errand, trip *session.Trip, err error) error {
	switch {
	case trip != nil:
		a.makeWayFor(errand)
		a.lendTo(trip, errand)
		return nil
	case err == nil:
		return a.OpenHere(errand)
	case errors.Is(err, session.ErrSecondHop):
		a.Session.Visitor().Eject(session.Homeward{Next: errand})
		return nil
	case errand.AnyNodeWillDo():
		a.Page.Answer(widget.Gold("Another server cannot take you just now, so you play on this one"))
		return a.OpenHere(errand)
	}
	return err
}

// OpenHere opens an errand's screen on this node.
func (a *Area) OpenHere(errand presence.Errand) error {
	switch errand.Goal {
	case presence.ToWorld:
		a.joinWorld()
		return nil
	case presence.ToWatch:
		live, found := a.Roster.GameHere(a.Session.Self().Role, errand.Name)
		if !found {
			return noGameOf(errand.Name)
		}
		a.makeWayFor(errand)
		a.watchHere(live)
		return nil
	case presence.ToFinal:
		return a.openMatch(a.Session.JoinFinal)
	case presence.ToChallenge:
		return a.openMatch(func() (*versus.Member, error) { return a.Session.Challenge(errand.Name, errand.Mates) })
	default:
		return a.joinMatch(versus.Request{Code: errand.Room})
	}
}

// makeWayFor closes the screen that an errand's takes the place of.
func (a *Area) makeWayFor(errand presence.Errand) {
	if errand.Goal != presence.ToWatch {
		a.closeGame()
	} else if _, isWatching := a.Page.Top().(*spectator); isWatching {
		a.Page.Back()
	}
}
