package games

import (
	"cmp"

	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/ui/widget"
)

// PublicMatch joins a public room, or leads back to a seat that the visitor has.
func (a *Area) PublicMatch() { a.Go(presence.Errand{Goal: presence.ToRoom}) }

func (a *Area) joinMatch(want versus.Request) error {
	return a.openMatch(func() (*versus.Member, error) { return a.Session.JoinMatch(want) })
}

// Accept goes to a challenge's room, from any screen.
func (a *Area) Accept(challenge *presence.Challenge) {
	a.showRefusal(a.openMatch(func() (*versus.Member, error) { return a.Session.Accept(challenge) }))
}

// AcceptFinal takes the visitor's seat in a contest's final.
func (a *Area) AcceptFinal() { a.Go(presence.Errand{Goal: presence.ToFinal}) }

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
				err = a.setOff(presence.Errand{Goal: presence.ToRoom, Room: code}, a.showRefusal)
			}
			if err != nil {
				p.Reject(err.Error())
				return
			}
			p.Accept()
		},
	})
}
