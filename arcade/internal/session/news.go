package session

import (
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/journal"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// ErrClosing ends sessions when the server stops.
var ErrClosing = refusal.New(refusal.Unavailable, "the arcade is shutting down").
	WithAdvice("please come back in a moment")

// Observer hears a session's news, during [Session.Advance].
type Observer interface {
	// SelfChanged follows each lookup of the visitor, which may have found nothing new.
	SelfChanged(before *identity.Self)
	// BoardsChanged means that a leaderboard or a contest may have.
	BoardsChanged()
	// Announced passes on a moderator's line to everyone.
	Announced(text string)
	// Closing comes once, when the server is told to stop. The session ends as soon as it has no game to lose.
	Closing()
	// SaveChanged comes when a piece of work has moved on from the state that the save Was in.
	SaveChanged(Save, journal.Status)
}

// Save is a piece of a visitor's work on its way to the database.
type Save struct {
	*journal.Receipt
	// Run is nil for other work.
	Run *Run
	// Was is the state that the observer last heard of.
	Was journal.State
}

// Bulletin is the node's latest.
func (s *Session) Bulletin() *presence.Bulletin { return s.node.Roster.Bulletin() }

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

func (s *Session) readInbox(observer Observer) {
	before := s.inbox
	s.inbox = s.visitor.Inbox()
	if match := s.inbox.LastMatch; match != before.LastMatch && match != nil && s.hasKey() {
		s.follow(Save{Receipt: match})
	}
	if s.Self() != before.Self {
		s.settings = s.Self().Settings.With(s.changes)
		// A change that is stored by now must not stand in the way of a later one from another window.
		s.changes = s.settings.ChangesFrom(s.Self().Settings)
		observer.SelfChanged(before.Self)
	}
}

func (s *Session) readBulletin(now time.Time, observer Observer) {
	before := s.bulletin
	s.bulletin = s.Bulletin()
	if s.bulletin.Revision != before.Revision || s.bulletin.Day != before.Day {
		observer.BoardsChanged()
	}
	for _, announcement := range s.bulletin.Announcements {
		if announcement.ID > s.announced {
			s.announced = announcement.ID
			observer.Announced(announcement.Text)
		}
	}
	if !s.node.Roster.IsClosingFor(s.visitor) {
		return
	}
	if !s.toldOfClosing {
		s.toldOfClosing = true
		observer.Closing()
	}
	if !s.hasGameToLose(now) {
		s.visitor.Eject(ErrClosing)
	}
}

// hasGameToLose is false in the world, which has no end to wait for.
func (s *Session) hasGameToLose(now time.Time) bool {
	switch {
	case s.trip != nil: // The other node knows, and sends the visitor back when they have none.
		return true
	case s.match != nil:
		return s.match.Playing()
	case s.run == nil:
		return false
	case s.run.Phase() == game.Paused:
		return s.run.Score() > 0 && !s.MayKeep(now)
	}
	return s.run.Phase().InProgress()
}

// follow has the observer hear of a save, until its state is final.
func (s *Session) follow(save Save) {
	// A setting that is changed again before it is stored keeps its receipt.
	if !slices.ContainsFunc(s.saves, func(other Save) bool { return other.Receipt == save.Receipt }) {
		s.saves = append(s.saves, save)
	}
}

func (s *Session) reportSaves(observer Observer) {
	for i, save := range s.saves {
		if status := save.Status(); status.State != save.Was {
			s.saves[i].Was = status.State
			observer.SaveChanged(save, status)
		}
	}
	s.saves = slices.DeleteFunc(s.saves, func(save Save) bool { return save.Was.Final() })
}

// AllRanked reports whether the leaderboards can know of every score of this session.
func (s *Session) AllRanked() bool { return len(s.saves) == 0 && s.hasKey() && !s.Self().OffBoards() }
