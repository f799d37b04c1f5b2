package home

import (
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
)

// challengeNews is what the visitor has been shown of the challenges that they were sent.
type challengeNews struct {
	// asked is the one whose question is on show, or nil.
	asked *presence.Challenge
	// told is the latest that they have heard of.
	told *presence.Challenge
}

// followChallenge asks about a challenge for as long as it stands, but never during a game. Of one that came and went
// during a game, the visitor hears afterwards.
func (a *app) followChallenge() {
	challenge := a.session.ReceivedChallenge()
	if challenge == nil || a.ui.Top().Busy() {
		a.ask(nil)
		return
	}
	isNews := challenge != a.told
	a.told = challenge
	outcome := challenge.Outcome(a.ui.Now)
	if outcome == presence.Unanswered {
		a.ask(challenge)
		if isNews {
			a.ui.RingBell()
		}
		return
	}
	a.ask(nil)
	missed := outcome == presence.Lapsed || outcome == presence.Withdrawn
	if name := challenge.Challenger(); isNews && missed && name != "" {
		a.ui.Answer(widget.Gold(name + " asked for a match while you played"))
	}
}

// ask puts a challenge's question on show, or with nil takes it away.
func (a *app) ask(challenge *presence.Challenge) {
	if challenge == a.asked {
		return
	}
	a.asked = challenge
	if challenge == nil {
		a.ui.Offer(nil)
		return
	}
	a.ui.Offer(&tui.Question{
		Text: challenge.Challenger() + " challenges you",
		Keys: "y accepts, n declines",
		Yes:  func() { a.games.Accept(challenge) },
		No:   func() { challenge.Settle(presence.Declined) },
	})
}
