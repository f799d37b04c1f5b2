package presence

import (
	"fmt"
	"slices"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/db"
)

// quietWorld is how many people gather in one node's world, before the next ones stay on their own nodes.
const quietWorld = 200

// Goal is a kind of errand.
type Goal string

// These are all that can take a visitor to another node.
const (
	ToRoom      Goal = "room"
	ToChallenge Goal = "challenge"
	ToFinal     Goal = "final"
	ToWorld     Goal = "world"
	ToWatch     Goal = "watch"
	ToLadder    Goal = "ladder"
)

// Errand is something that a visitor wants to do with others, who may be on another node.
type Errand struct {
	Goal Goal
	// Room is empty for a public match, or the seat that they have.
	Room versus.Code
	// Name is whom to challenge or to watch, or the bot that is to play.
	Name string
	// Mates are a challenger's.
	Mates db.Groupmates
}

// AnyNodeWillDo is true of an errand that is not for anyone in particular.
func (e Errand) AnyNodeWillDo() bool { return e.Goal == ToWorld || e.Goal == ToRoom && e.Room == "" }

// Activity is what someone on the errand is doing.
func (e Errand) Activity() Activity {
	switch e.Goal {
	case ToWorld:
		return InWorld
	case ToWatch:
		return Watching
	default:
		return InVersus
	}
}

// The venues that there is one of. The public rooms that have a vacancy are the room of the empty code.
const (
	worldVenue  = db.Venue(ToWorld)
	ladderVenue = db.Venue(ToLadder)
)

func roomVenue(code versus.Code) db.Venue { return db.Venue(fmt.Sprint(ToRoom, " ", code)) }

// FinalVenue is where that final is played.
func FinalVenue(call versus.Call) db.Venue { return db.Venue(fmt.Sprint(ToFinal, " ", call.Entry)) }

// Venues lists those that the node has open.
func (r *Report) Venues() (venues []db.Venue) {
	for _, code := range r.Rooms.Codes {
		venues = append(venues, roomVenue(code))
	}
	if r.World.People > 0 {
		venues = append(venues, worldVenue)
	}
	if r.Final.IsCalled() {
		venues = append(venues, FinalVenue(r.Final.Call))
	}
	if slices.ContainsFunc(r.Windows, func(w Window) bool { return w.Bot != 0 }) {
		venues = append(venues, ladderVenue)
	}
	return venues
}

// Location says where an errand leads. The zero Location is this node.
type Location struct {
	Node db.NodeID
	// If Venue is set, it leads to whichever node claims that. Node is then only for when the database cannot say.
	Venue db.Venue
}

// Locate finds where a visitor's errand leads. One that would be refused anywhere leads to this node.
func (r *Roster) Locate(v *Visitor, errand Errand) Location {
	if len(r.Peers()) == 0 {
		return Location{}
	}
	switch errand.Goal {
	case ToRoom:
		return r.locateRoom(v, errand.Room)
	case ToChallenge:
		return r.locateOpponent(v, errand)
	case ToWatch:
		live, _ := r.LiveGame(v.Self().Role, errand.Name)
		return Location{Node: live.Node}
	case ToFinal:
		return Location{Node: r.Final().Node}
	case ToWorld:
		return r.locateWorld()
	default:
		return Location{}
	}
}

// locateVenue is for one that this node does not have open.
func (r *Roster) locateVenue(venue db.Venue) Location {
	for _, peer := range r.openPeers() {
		if slices.Contains(peer.Venues(), venue) {
			return Location{Venue: venue, Node: peer.ID}
		}
	}
	return Location{Venue: venue}
}

func (r *Roster) locateRoom(v *Visitor, code versus.Code) Location {
	here := r.rooms.Overview()
	if here.LeadsBack(v.Actor.Key, code) {
		return Location{}
	}
	for _, peer := range r.openPeers() {
		if peer.Rooms.LeadsBack(v.Actor.Key, code) {
			return Location{Node: peer.ID}
		}
	}
	switch {
	case !slices.Contains(here.Codes, code):
		return r.locateVenue(roomVenue(code))
	case code == "":
		return Location{}
	}
	// The claim still decides, as the code may have gone to another node while this one seemed dead.
	return Location{Venue: roomVenue(code)}
}

// locateOpponent prefers a window that is free to answer, and then the newest.
func (r *Roster) locateOpponent(v *Visitor, errand Errand) Location {
	windows := r.windowsOf(errand.Name)
	if r.ChallengeFrom(errand.Name, v) != nil || checkMayChallenge(v, windows, errand.Name, errand.Mates) != nil {
		return Location{}
	}
	best := windows[0]
	for _, w := range windows {
		if best.Busy || !w.Busy {
			best = w
		}
	}
	return Location{Node: best.Node}
}

func (r *Roster) locateWorld() Location {
	node, standings := r.worldToJoin()
	isOpen := func(peer *Peer) bool { return peer.World.People > 0 }
	if standings.People == 0 && !slices.ContainsFunc(r.openPeers(), isOpen) {
		return r.locateVenue(worldVenue)
	}
	return Location{Node: node}
}

// LocateLadder finds where a bot must go. All are on one node, so that they meet.
func (r *Roster) LocateLadder() Location {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.Peers()) == 0 || len(r.bots) > 0 {
		return Location{}
	}
	return r.locateVenue(ladderVenue)
}

// worldToJoin is the busiest that is still quiet, and otherwise this node's.
func (r *Roster) worldToJoin() (node db.NodeID, standings *game.Standings) {
	draw := func(world *game.Standings) int {
		if world.People >= quietWorld {
			return 0
		}
		return world.People
	}
	standings = r.worlds.Standings()
	for _, peer := range r.openPeers() {
		if draw(&peer.World) > draw(standings) {
			node = peer.ID
			standings = &peer.World
		}
	}
	return node, standings
}
