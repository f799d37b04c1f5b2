package session

import (
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/engine"
)

const (
	// silentAfter is how long a ping may go unanswered before a room is told that the line is down.
	silentAfter = 2 * time.Second
	// breakPingGap is the least time between pings after a round. With silentAfter it is shorter than the break, so that
	// the next round can wait.
	breakPingGap = 400 * time.Millisecond
)

// JoinMatch seats the visitor in a room on this node, in place of any other.
func (s *Session) JoinMatch(want versus.Request) (member *versus.Member, err error) {
	s.LeaveMatch()
	s.match, err = s.node.Roster.JoinMatch(s.visitor, want)
	return s.match, err
}

// CanRejoin reports whether a seat is kept for the visitor. JoinMatch without a code leads to it.
func (s *Session) CanRejoin() bool { return s.node.Roster.KeepsSeatFor(s.visitor) }

// LeaveMatch leaves the room, if there is one, and forfeits a match that is under way.
func (s *Session) LeaveMatch() { s.leaveMatch(engine.EndQuit) }

func (s *Session) leaveMatch(why engine.End) {
	if s.match == nil {
		return
	}
	if s.sent != nil {
		s.sent.Settle(presence.Withdrawn)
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
	s.sent = nil
	s.away = false
}

// followLine tells the room when a player's line goes silent, and when it comes back. A line that is lost takes far
// longer to close than a match takes to lose. It returns when to call again, or zero.
func (s *Session) followLine(now time.Time) time.Time {
	if s.match == nil || !s.match.Playing() && !s.away {
		return time.Time{}
	}
	roundTrip, ping := s.Line()
	if roundTrip == 0 { // The client may never answer pings.
		return time.Time{}
	}
	silent := ping.Waiting() && now.Sub(ping.Sent) >= silentAfter
	if silent != s.away {
		s.away = silent
		s.match.SetAway(silent)
	}
	if s.away {
		s.Ping(s.visitor.Waker) // This sends no other, but has the answer wake the session.
	} else if s.match.BetweenRounds() {
		return s.pingInBreak(ping, now)
	}
	return time.Time{}
}

// pingInBreak tests the line before the next round. No tick wakes the session then, so it returns when to look again.
func (s *Session) pingInBreak(latest solo.Ping, now time.Time) time.Time {
	switch {
	case latest.Waiting():
		return latest.Sent.Add(silentAfter)
	case now.Sub(latest.Sent) < breakPingGap:
		return latest.Sent.Add(breakPingGap)
	}
	s.Ping(nil)
	return now.Add(silentAfter)
}
