package home

import (
	"errors"

	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/session"
)

var errHostStopped = refusal.New(refusal.Unavailable, "the server that your game was on is shutting down").
	WithAdvice("try again")

// Host shows the errand of a visitor whom another node has carried here. Their menu is on that node.
func (t *Terminal) Host() session.Return {
	var opened *session.Session
	why := t.run(func(n *navigator) error {
		if err := n.games.OverWayHome().OpenHere(t.Ticket.Errand); err != nil {
			return err
		}
		opened = n.session
		return nil
	})
	if opened == nil {
		return session.Return{Homeward: t.homeward(why)}
	}
	if homeward, goesHome := errors.AsType[session.Homeward](why); goesHome {
		return session.Return{Homeward: homeward, Memory: opened.Memory()}
	}
	if errors.Is(why, session.ErrClosing) { // If it is their own node that stops, that tells them so.
		return session.Return{Homeward: t.homeward(errHostStopped), Memory: opened.Memory()}
	}
	return session.Return{Homeward: t.homeward(why), EndsVisit: true}
}

func (t *Terminal) homeward(why error) session.Homeward {
	if why == nil {
		return session.Homeward{}
	}
	return session.Homeward{Why: t.Node.Refusal(why)}
}
