package session

import (
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/presence"
)

// invitationCheck is how often an invitation is looked at again, as a final wakes only those who sit in it.
const invitationCheck = time.Second

// Invitation is the final that waits for the visitor to sit down, if there is one.
func (s *Session) Invitation() (_ versus.Call, invited bool) {
	final := s.node.Roster.Final()
	return final.Call, slices.Contains(final.Awaited, s.Self().ID)
}

// AnswerFinal notes that the visitor has declined the present final, or sat down in it.
func (s *Session) AnswerFinal() { s.answeredFinal = s.node.Roster.Final().Call }

// HasAnswered reports whether the visitor has answered a final. Only the menu offers it from then on.
func (s *Session) HasAnswered(final versus.Call) bool { return s.answeredFinal == final }

// JoinFinal takes the visitor's seat in the final, in place of any other room.
func (s *Session) JoinFinal() (member *versus.Member, err error) {
	s.LeaveMatch()
	s.match, err = s.node.Roster.JoinFinal(s.visitor)
	return s.match, err
}

// SitsInFinal reports whether the visitor has a seat in a final that has no result yet.
func (s *Session) SitsInFinal() bool { return s.status.Final.Contest != "" }

func (s *Session) nextInvitationCheck(now time.Time) time.Time {
	if _, invited := s.Invitation(); !invited {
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
