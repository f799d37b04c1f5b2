package session

import (
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/world"
	"arcade.example/snake/engine"
)

// Marker makes up for the visitor's lag on a shared board, unless they have turned compensation off.
func (s *Session) Marker(interval time.Duration) game.Marker {
	if !s.settings.Compensation {
		return game.Marker{}
	}
	return game.Marker{RoundTrip: s.RoundTrip(), Interval: interval}
}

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
	if s.settings.Spectators {
		s.node.Roster.RememberEnding(s.visitor, s.world.LastFrame(), nil)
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
