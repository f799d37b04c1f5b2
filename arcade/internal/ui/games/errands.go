package games

import (
	"context"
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

// GoAsCommanded sets off on the errand that a visit has begun with, which a refusal ends.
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
	stopWaiting := func() { a.Page.BackThrough(func(s tui.Screen) bool { return s == waiting }) }
	type result struct {
		trip *session.Trip
		err  error
	}
	try := func(context.Context) (result, error) {
		trip, err := depart(a.Carrier)
		return result{trip, err}, nil
	}
	tui.FetchOr(a.Page.UI, tui.ForAction, try, func(r result) {
		stopWaiting()
		settled(a.arrive(errand, r.trip, r.err))
	}, func(why string) {
		stopWaiting()
		a.Page.ShowError(why)
	})
	a.Page.HoldPaint()
	return nil
}

// arrive takes what a departure has returned.
func (a *Area) arrive(errand presence.Errand, trip *session.Trip, err error) error {
	if _, goesHome := errors.AsType[session.Homeward](err); goesHome {
		a.Session.Visitor().Eject(err)
		return nil
	}
	switch {
	case trip != nil:
		a.makeWayFor(errand)
		a.lendTo(trip, errand)
		return nil
	case err == nil:
		return a.OpenHere(errand)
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
