// Package session is one visitor's state and loop: their settings, their run, match or snake in the world, and the
// news that reaches them. It needs no terminal. Whoever drives a session calls [Session.Advance] after each change, at
// the time that it last returned, and whenever its waker is woken.
//
// A [Session] has no lock, and is for one goroutine at a time. All that other goroutines may touch is its
// [presence.Visitor].
package session

import (
	"context"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/game/world"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Pinger measures the line to a visitor. None of its methods waits, and done may be nil.
type Pinger interface {
	// RoundTrip is 0 until it is known.
	RoundTrip() time.Duration
	// MeasureRoundTrip starts a measurement if one is due, and wakes done when it has a new figure.
	MeasureRoundTrip(done *wake.Waker)
	// Line is the round trip with the latest ping.
	Line() (time.Duration, solo.Ping)
	// Ping sends another, unless the latest is still on its way, and wakes done at the reply.
	Ping(done *wake.Waker)
}

// Session is one visit to the arcade.
type Session struct {
	Pinger
	// Actor never changes, so a call to a service may use it from another goroutine.
	Actor identity.Actor

	ctx     context.Context
	node    *node.Node
	visitor *presence.Visitor
	// status is the latest that was published. activity, busy and rival are what the driver has asked for.
	status   presence.Status
	activity presence.Activity
	busy     bool
	rival    string

	// These are as the observer was last told.
	inbox         presence.Inbox
	bulletin      *presence.Bulletin
	announced     db.LogID
	toldOfClosing bool
	saves         []Save

	// settings are the stored ones, with this session's changes.
	settings identity.Settings
	changes  identity.Changes

	// A session has at most one of run, match, world and trip.
	trip  *Trip
	run   *Run
	feed  solo.Feed
	match *versus.Member
	world *world.Player
	// sent is the challenge that the match's room was opened for, if any.
	sent *presence.Challenge
	// away is what the match's room was last told of the visitor's line.
	away bool
	// answeredFinal is the latest that the visitor has declined or sat down in.
	answeredFinal versus.Call

	// lastScored, highest, bests and longest are of this session, which for a guest is all that there is.
	lastScored, highest *Run
	bests               map[BestKey]best
	longest             int
	// tries are the scores of its runs on the maze of one day.
	tries   []int
	triesOn db.Day
}

// Open begins a session, unless the actor is banned. It lasts until [Session.Close]. The ticket of someone who has
// connected to this node has only their actor. It is a pointer because it is large, and a copy would stay on the
// caller's stack for the whole visit.
func Open(ctx context.Context, n *node.Node, ticket *Ticket, pinger Pinger) (*Session, error) {
	ctx, eject := context.WithCancelCause(ctx)
	visitor, err := n.Enter(ctx, ticket.Arrival, eject)
	if err != nil {
		eject(err)
		return nil, err
	}
	s := &Session{
		Pinger:   pinger,
		Actor:    ticket.Actor,
		changes:  ticket.Changes,
		ctx:      ctx,
		node:     n,
		visitor:  visitor,
		activity: presence.InMenu,
		inbox:    visitor.Inbox(),
		bulletin: n.Roster.Bulletin(),
	}
	s.settings = s.Self().Settings.With(s.changes)
	s.recall(ticket.Memory)
	s.feed.Owner = visitor.Waker
	for _, past := range s.bulletin.Announcements {
		s.announced = past.ID
	}
	s.MeasureRoundTrip(visitor.Waker)
	return s, nil
}

// Context ends when the visitor must go, and its cause says why. The driver then closes the session.
func (s *Session) Context() context.Context { return s.ctx }

// Visitor is the session's side that any goroutine may use, to wake it or to end it.
func (s *Session) Visitor() *presence.Visitor { return s.visitor }

// Advance does what is due by now, and tells the observer of any news. It returns when to call again, or zero.
func (s *Session) Advance(now time.Time, observer Observer) time.Time {
	s.readInbox(observer)
	due := s.advanceRun(now)
	s.followWorld()
	s.reportSaves(observer)
	s.readBulletin(now, observer)
	s.publishStatus()
	return wake.Earliest(due, s.followLine(now), s.nextLapse(now), s.nextInvitationCheck(now))
}

// Close ends the session, and with it any game. A run is saved. Closing again does nothing.
func (s *Session) Close(why engine.End) {
	// These are deferred so that a panic in saving a run leaves nobody behind in a room or on the roster.
	defer s.visitor.Eject(nil)
	defer s.node.Roster.Drop(s.visitor)
	defer s.leaveMatch(why)
	defer s.LeaveWorld()
	defer s.cutTrip()
	s.endRun(why, s.cutOnLeaving(why))
}

// Self is who the visitor is, for display. The pointer changes whenever they are looked up again.
func (s *Session) Self() *identity.Self { return s.inbox.Self }

// hasKey is false for a guest, nothing of whose is stored.
func (s *Session) hasKey() bool { return s.Actor.Key != "" }

// KeyIsNew is true, until their first score, of a visitor whose key no player has.
func (s *Session) KeyIsNew() bool {
	return s.hasKey() && s.Self().ID == 0 && !s.inbox.Stale && s.lastScored == nil
}

// SetActivity says what the visitor is doing, for others to see, and whether it must not be interrupted.
func (s *Session) SetActivity(activity presence.Activity, busy bool) {
	s.activity = activity
	s.busy = busy
}

// SetRival says whose record or ghost the visitor's game shows, so that [Session.RivalChanges] can follow them.
func (s *Session) SetRival(name string) { s.rival = name }

// RivalChanges rises whenever a moderator acts on the rival.
func (s *Session) RivalChanges() int { return s.inbox.RivalChanges }

func (s *Session) publishStatus() {
	status := presence.StatusFor(s.settings)
	status.Activity = s.activity
	status.Busy = s.busy
	status.Rival = s.rival
	status.Final = s.finalSeat()
	if s.run != nil && s.activity == presence.Playing {
		status.Mode = s.run.Variant.String()
	}
	switch {
	case !s.settings.Spectators:
	case s.run != nil:
		status.Live = &s.feed
	case s.world != nil:
		status.Live = s.world.Member()
	}
	if s.run != nil && s.run.inContest {
		status.Contest = s.run.Contest.ID
	}
	if status.Unlisted && !s.status.Unlisted {
		s.node.Roster.ForgetEnding(s.visitor)
	}
	if status != s.status {
		s.status = status
		s.visitor.SetStatus(status)
	}
}
