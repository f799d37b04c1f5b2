package session

import (
	"time"

	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/presence"
)

// invitationCheck is how often an invitation is looked at again, as a final wakes only those who sit in it.
const invitationCheck = time.Second

// Invitation is the final that waits for the visitor to sit down, or nil.
func (s *Session) Invitation() *versus.Final {
	if final := s.Bulletin().Final; final != nil && final.Awaits(s.Self().ID) {
		return final
	}
	return nil
}

// JoinFinal takes the visitor's seat in the final, in place of any other room.
func (s *Session) JoinFinal() (member *versus.Member, err error) {
	s.LeaveMatch()
	s.match, err = s.node.Roster.JoinFinal(s.visitor)
	return s.match, err
}

// SitsInFinal reports whether the visitor has a seat in a final that has no result yet.
func (s *Session) SitsInFinal() bool { return s.status.Final.Contest != "" }

func (s *Session) nextInvitationCheck(now time.Time) time.Time {
	if s.Invitation() == nil {
		return time.Time{}
	}
	return now.Add(invitationCheck)
}

func (s *Session) finalSeat() presence.FinalSeat {
	if s.match == nil || s.match.Final() == "" {
		return presence.FinalSeat{}
	}
	return presence.FinalSeat{Contest: s.match.Final(), Playing: s.match.Playing()}
}
