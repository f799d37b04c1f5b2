package games

import (
	"cmp"

	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/db"
)

// Versus joins the private room of that code, or without one a public room. Either way leads back to a seat that the
// visitor has there.
func (a *Area) Versus(code versus.Code) error { return a.joinMatch(versus.Request{Code: code}) }

func (a *Area) joinMatch(want versus.Request) error {
	return a.openMatch(func() (*versus.Member, error) { return a.Session.JoinMatch(want) })
}

// PublicMatch is Versus from a screen, which shows any refusal as a notice.
func (a *Area) PublicMatch() { a.showRefusal(a.Versus("")) }

// Challenge asks a player to a match, and waits in its room. mates are the visitor's.
func (a *Area) Challenge(name string, mates db.Groupmates) error {
	return a.openMatch(func() (*versus.Member, error) { return a.Session.Challenge(name, mates) })
}

// Accept goes to a challenge's room, from any screen.
func (a *Area) Accept(challenge *presence.Challenge) {
	a.showRefusal(a.openMatch(func() (*versus.Member, error) { return a.Session.Accept(challenge) }))
}

// Final takes the visitor's seat in a contest's final.
func (a *Area) Final() error { return a.openMatch(a.Session.JoinFinal) }

// AcceptFinal is Final from a screen, which shows any refusal as a notice.
func (a *Area) AcceptFinal() { a.showRefusal(a.Final()) }

// openMatch shows the room that join leads to.
func (a *Area) openMatch(join func() (*versus.Member, error)) error {
	if window, least := a.Page.Window(), matchMinSize(a.Page.Look()); !window.Holds(least) {
		return refusal.New(refusal.Invalid,
			"versus needs a window of %dx%d, and yours is %dx%d", least.Width, least.Height, window.Width, window.Height)
	}
	a.closeGame()
	member, err := join()
	if err != nil {
		return err
	}
	a.Page.Push(&matchScreen{matchLayout: matchLayout{Page: a.Page}, area: a, session: a.Session, member: member})
	return nil
}

// AskRoomCode asks which private room to join.
func (a *Area) AskRoomCode() {
	a.Page.Ask(&widget.Prompt{
		Title: "Room code",
		Help:  "A friend's code, or any 3 to 16 letters or digits. Leave it empty to have one made up.",
		Limit: 16,
		Submit: func(p *widget.Prompt, text string) {
			code, err := versus.ParseCode(cmp.Or(text, string(versus.NewCode())))
			if err == nil {
				err = a.Versus(code)
			}
			if err != nil {
				p.Reject(err.Error())
				return
			}
			p.Accept()
		},
	})
}
