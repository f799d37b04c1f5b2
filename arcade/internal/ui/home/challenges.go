package home

import (
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/ui/tui"
)

// challengeNews is what the visitor has been shown of the challenges that they were sent, and of a final.
type challengeNews struct {
	// asked is what the question on show is about.
	asked invitation
	// told is the latest challenge that they have heard of.
	told *presence.Challenge
}

// invitation is a challenge or a final, or neither.
type invitation struct {
	challenge *presence.Challenge
	final     versus.Call
}

// followInvitations asks about a final or a challenge for as long as it stands, but never during a game, nor in a
// final's lobby.
func (a *app) followInvitations() {
	seated := a.session.SitsInFinal()
	if seated {
		a.session.AnswerFinal()
	}
	switch final, invited := a.session.Invitation(); {
	case seated || a.ui.Top().Busy():
		a.ask(invitation{})
	case invited && !a.session.HasAnswered(final):
		if final != a.asked.final {
			a.ui.RingBell()
		}
		a.ask(invitation{final: final})
	default:
		a.followChallenge()
	}
}

// followChallenge also tells of one that came and went during a game.
func (a *app) followChallenge() {
	challenge := a.session.ReceivedChallenge()
	if challenge == nil {
		a.ask(invitation{})
		return
	}
	isNews := challenge != a.told
	a.told = challenge
	outcome := challenge.Outcome(a.ui.Now)
	if outcome == presence.Unanswered {
		a.ask(invitation{challenge: challenge})
		if isNews {
			a.ui.RingBell()
		}
		return
	}
	a.ask(invitation{})
	missed := outcome == presence.Lapsed || outcome == presence.Withdrawn
	if name := challenge.Challenger(); isNews && missed && name != "" {
		a.games.TellOfMissedChallenge(name)
	}
}

// ask puts an invitation's question on show, or takes the question away.
func (a *app) ask(about invitation) {
	const keys = "y accepts, n declines"
	if about == a.asked {
		return
	}
	a.asked = about
	switch {
	case about.final != versus.Call{}:
		a.ui.Offer(&tui.Question{
			Text: "The final of " + about.final.Contest + " challenges you",
			Keys: keys,
			Yes:  a.games.AcceptFinal,
			No:   a.session.AnswerFinal,
		})
	case about.challenge != nil:
		a.ui.Offer(&tui.Question{
			Text: about.challenge.Challenger() + " challenges you",
			Keys: keys,
			Yes:  func() { a.games.Accept(about.challenge) },
			No:   func() { about.challenge.Settle(presence.Declined) },
		})
	default:
		a.ui.Offer(nil)
	}
}
