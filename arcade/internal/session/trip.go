package session

import (
	"cmp"
	"errors"
	"maps"

	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
)

// ErrSecondHop refuses to carry on a visitor who has been carried here. Their own node must do that.
var ErrSecondHop = errors.New("the errand leads off this node")

// Ticket is all that another node needs to go on with a visit. Like a [presence.Report], it passes between releases.
type Ticket struct {
	presence.Arrival
	Errand presence.Errand
	// Changes are the settings of the session at home, which for a guest are nowhere else.
	Changes identity.Changes
	Memory  Memory
}

// Memory is what a session knows of its visit that matters on any node.
type Memory struct {
	Longest       int
	AnsweredFinal versus.Call
}

// Homeward is the cause of a carried session whose visitor goes back to their own node.
type Homeward struct {
	// Next, unless it is zero, is an errand for their own node to carry them on.
	Next presence.Errand
	// Why is zero unless they are refused, or sent back.
	Why refusal.Error
	// Missed is whoever asked them for a match while they played, if anyone did.
	Missed string
}

func (Homeward) Error() string { return "the visitor goes back to their own node" }

// Refusal is Why as an error, or nil.
func (h Homeward) Refusal() error {
	if h.Why == (refusal.Error{}) {
		return nil
	}
	return h.Why
}

// Return is how a stay on another node has ended.
type Return struct {
	Homeward Homeward
	// EndsVisit is set if they leave the arcade altogether.
	EndsVisit bool
	Memory    Memory
}

// Carrier takes a visitor's terminal to other nodes.
type Carrier interface {
	// Carry returns once the host has a screen to show, or has refused.
	Carry(host *presence.Peer, ticket Ticket) (Link, error)
}

// Link leads to a session on another node.
type Link interface {
	// Relay passes the terminal through until that session ends.
	Relay() Return
	// Drop ends it as a lost line would, and Quit as its visitor would.
	Drop()
	Quit()
}

// Trip is a stay on another node.
type Trip struct {
	Link
	stay presence.Stay
}

// Departure finds where an errand leads, and opens a trip there. It returns nil if that is this node after all. It may
// take seconds, so it is for another goroutine than the session's.
type Departure func(Carrier) (*Trip, error)

// DepartureFor returns nil for an errand that is done on this node.
func (s *Session) DepartureFor(errand presence.Errand) Departure {
	where := s.node.Roster.Locate(s.visitor, errand)
	if where == (presence.Location{}) {
		return nil
	}
	ticket := s.ticketFor(errand)
	return func(carrier Carrier) (*Trip, error) {
		host, err := s.node.HostOf(s.ctx, where)
		if err != nil || host == nil {
			return nil, err
		}
		if s.visitor.Home != "" {
			return nil, ErrSecondHop
		}
		link, err := carrier.Carry(host, ticket)
		if err != nil {
			return nil, err
		}
		return &Trip{Link: link, stay: ticket.Stay}, nil
	}
}

func (s *Session) ticketFor(errand presence.Errand) Ticket {
	self := s.Self()
	arrival := presence.Arrival{
		Actor: s.Actor,
		Home:  s.node.ID(),
		Stay:  s.visitor.Stay().Next(),
		AtHome: &presence.SelfAtHome{
			Player: self.ID, Name: self.Name, Sanctions: self.Sanctions, Settings: self.Settings,
		},
	}
	return Ticket{Arrival: arrival, Errand: errand, Changes: maps.Clone(s.changes), Memory: s.Memory()}
}

// BeginTrip makes a trip the session's, which then ends it if it must close.
func (s *Session) BeginTrip(trip *Trip) { s.trip = trip }

// EndTrip takes the visitor back.
func (s *Session) EndTrip(back Return) {
	s.visitor.BeginStay(s.trip.stay)
	s.trip = nil
	s.recall(back.Memory)
}

// cutTrip forfeits the match of someone who is removed. For anyone else the other node keeps the seat.
func (s *Session) cutTrip() {
	switch {
	case s.trip == nil:
	case s.visitor.Inbox().Removed:
		s.trip.Quit()
	default:
		s.trip.Drop()
	}
	s.trip = nil
}

// Memory is for the session that the visit goes on in.
func (s *Session) Memory() Memory { return Memory{Longest: s.longest, AnsweredFinal: s.answeredFinal} }

func (s *Session) recall(memory Memory) {
	s.longest = max(s.longest, memory.Longest)
	s.answeredFinal = cmp.Or(memory.AnsweredFinal, s.answeredFinal)
}
