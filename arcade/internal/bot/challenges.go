package bot

import (
	"context"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/presence"
)

const (
	// arrivalTime is for a challenger who has not reached their own room yet.
	arrivalTime = time.Second
	// rematchTime is how long a bot stays for a rematch.
	rematchTime = 30 * time.Second
)

// waitingChallenge returns nil if there is none.
func (s *Session) waitingChallenge() *presence.Challenge {
	challenge := s.visitor.Inbox().Challenge
	if challenge == nil || challenge.Outcome(time.Now()) != presence.Unanswered {
		return nil
	}
	return challenge
}

// accept plays a challenger for as long as they like.
func (s *Session) accept(challenge *presence.Challenge) {
	if !challenge.Settle(presence.Accepted) {
		return
	}
	seat := s.newSeat()
	member, err := s.node.Roster.MeetChallenger(s.visitor, seat.changes.Waker, challenge.Room)
	if err != nil {
		s.say("A challenge came to nothing: %v.", err)
		return
	}
	seat.member = member
	defer seat.leave()
	seat.awaitWithin(arrivalTime, seat.hasCompany)
	for seat.awaitMatch() {
		seat.playMatch(s.ctx)
	}
}

func (s *seat) hasCompany() bool { return len(s.position.Room.Members) > 1 }

// awaitMatch says that the bot is ready as soon as a person is. It reports false once the people have all left, or if
// no match begins within rematchTime.
func (s *seat) awaitMatch() bool {
	isReady := func(m game.RoomMember) bool { return m.Ready }
	inTime := s.awaitWithin(rematchTime, func() bool {
		if room := s.position.Room; slices.ContainsFunc(room.Members, isReady) && !room.Ready() {
			s.member.Ready()
		}
		return s.position.InPlay() || !s.hasCompany()
	})
	return inTime && s.position.InPlay()
}

func (s *seat) awaitWithin(limit time.Duration, holds func() bool) bool {
	ctx, cancel := context.WithTimeout(s.ctx, limit)
	defer cancel()
	return s.await(ctx, holds)
}
