package session

import (
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/game/world"
	"arcade.example/snake/arcade/internal/journal"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/engine"
)

// Marker makes up for the visitor's lag on a shared board, unless they have turned compensation off.
func (s *Session) Marker(interval time.Duration) game.Marker {
	if !s.settings.Compensation {
		return game.Marker{}
	}
	return game.Marker{RoundTrip: s.RoundTrip(), Interval: interval}
}

// JoinMatch seats the visitor in a room on this node, in place of any other.
func (s *Session) JoinMatch(code versus.Code) (member *versus.Member, err error) {
	s.LeaveMatch()
	s.match, err = s.node.Roster.JoinMatch(s.visitor, code)
	return s.match, err
}

// JoinMatchWithoutWaiting is JoinMatch for a public room that is not in mid-match.
func (s *Session) JoinMatchWithoutWaiting() (member *versus.Member, err error) {
	s.LeaveMatch()
	s.match, err = s.node.Roster.JoinMatchWithoutWaiting(s.visitor)
	return s.match, err
}

// CanRejoin reports whether the visitor came with a seat in a match, to which JoinMatch without a code still leads.
func (s *Session) CanRejoin() bool {
	if s.earlierSeat != nil && !s.earlierSeat.CanRejoin() {
		s.earlierSeat = nil
	}
	return s.earlierSeat != nil
}

// LeaveMatch leaves the room, if there is one, and forfeits a match that is under way.
func (s *Session) LeaveMatch() { s.leaveMatch(engine.EndQuit) }

func (s *Session) leaveMatch(why engine.End) {
	if s.match == nil {
		return
	}
	if s.sent != nil {
		s.sent.Settle(presence.Withdrawn)
		s.sent = nil
	}
	if why == engine.EndShutdown { // Nobody loses a match because the server stops.
		s.match.Cancel()
	}
	if why == engine.EndDisconnect && !s.visitor.Inbox().Removed {
		s.match.Drop()
	} else {
		s.match.Close()
	}
	s.match = nil
}

// LastMatch follows the visitor's latest match to the database. It is nil if that match is not kept.
// It asks the inbox itself, as a room fills that in just before it shows the match as over.
func (s *Session) LastMatch() *journal.Receipt { return s.visitor.Inbox().LastMatch }

// JoinWorld gives the visitor a snake in this node's world.
func (s *Session) JoinWorld() *world.Player {
	s.LeaveWorld()
	s.world = s.node.Roster.JoinWorld(s.visitor)
	s.world.OnTick = s.countTick
	return s.world
}

// LeaveWorld does nothing unless they are in it.
func (s *Session) LeaveWorld() {
	if s.world == nil {
		return
	}
	s.world.Close()
	s.saveLongest()
	s.world = nil
}

// Longest is the visitor's best in the world, up to their last death.
func (s *Session) Longest() int { return max(s.longest, s.Self().Longest, engine.WorldStartLength) }

// followWorld saves a new best only once its snake has died, so that a crowd does not write for each meal.
func (s *Session) followWorld() {
	if s.world == nil {
		return
	}
	if member := s.world.Member(); member.Longest() > s.Longest() && member.Summary().Phase != game.Running {
		s.saveLongest()
	}
}

func (s *Session) saveLongest() {
	longest := s.world.Member().Longest()
	if longest <= s.Longest() {
		return
	}
	s.longest = longest
	if s.hasKey() {
		s.follow(Save{Receipt: s.node.Saver.Longest(s.visitor.Owner(), longest)})
	}
}

// countTick notes how late a tick was played or shown, and keeps the round trip up to date.
func (s *Session) countTick(now time.Time, late time.Duration) {
	s.node.Metrics.ObserveTick(now, late)
	s.MeasureRoundTrip(nil)
}
