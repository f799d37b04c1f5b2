package session

import (
	"time"

	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
)

// Challenge asks a player to a match, and waits for them in a new room. If they have just challenged the visitor, it
// accepts instead. mates are the visitor's.
func (s *Session) Challenge(name string, mates db.Groupmates) (*versus.Member, error) {
	if theirs := s.node.Roster.ChallengeFrom(name, s.visitor); theirs != nil {
		return s.Accept(theirs)
	}
	challenge, err := s.node.Roster.Challenge(s.visitor, name, mates)
	if err != nil {
		return nil, err
	}
	member, err := s.meetFor(challenge)
	if err != nil {
		challenge.Settle(presence.Withdrawn)
		return nil, err
	}
	s.sent = challenge
	return member, nil
}

// Accept joins the challenger in their room.
func (s *Session) Accept(challenge *presence.Challenge) (*versus.Member, error) {
	if !challenge.Settle(presence.Accepted) {
		return nil, refusal.New(refusal.Conflict, "that challenge is over")
	}
	return s.meetFor(challenge)
}

// meetFor joins a challenge's room, ready to play. So the match starts as soon as both are there.
func (s *Session) meetFor(challenge *presence.Challenge) (*versus.Member, error) {
	member, err := s.JoinMatch(versus.Request{Code: challenge.Room})
	if err == nil {
		member.Ready()
	}
	return member, err
}

// SentChallenge is the one whose room the visitor is in, or nil.
func (s *Session) SentChallenge() *presence.Challenge { return s.sent }

// ReceivedChallenge is the latest that the visitor was sent, whatever its outcome, or nil.
func (s *Session) ReceivedChallenge() *presence.Challenge { return s.inbox.Challenge }

// nextLapse is when either of those two lapses, or zero.
func (s *Session) nextLapse(now time.Time) (first time.Time) {
	for _, challenge := range []*presence.Challenge{s.sent, s.inbox.Challenge} {
		if challenge != nil && now.Before(challenge.Lapses) {
			first = wake.Earliest(first, challenge.Lapses)
		}
	}
	return first
}

// Others is the bulletin's crowd without the visitor. It names at most limit people, the visitor's groupmates first.
func (s *Session) Others(mates db.Groupmates, limit int) presence.Crowd {
	self := s.Self()
	others := s.Bulletin().Crowd.SeenBy(presence.Viewer{Name: self.Name, Mates: mates}, limit)
	if self.Guest {
		others.Guests = max(0, others.Guests-1)
	} else if self.OffBoards() || !s.settings.Spectators {
		others.Unlisted = max(0, others.Unlisted-1)
	}
	return others
}
