package presence

import (
	"cmp"
	"math/rand/v2"
	"sync"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/journal"
	"arcade.example/snake/arcade/internal/resume"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
)

// Visitor is someone with a screen open on this node, or a bot of theirs, as the rest of the node sees them. It is all
// that their session shares with other goroutines: the session publishes its [Status] here, and others leave it news
// in an [Inbox].
type Visitor struct {
	// These never change.
	Actor identity.Actor
	// Home is the node that has carried them here, or empty if they are connected to this one.
	Home db.NodeID
	// Bot is zero for a person.
	Bot db.Bot
	// Waker has the session look at its inbox, the bulletin and its game.
	Waker *wake.Waker
	// Eject ends the session without waiting for it, and tells the visitor why.
	Eject       func(why error)
	participant *Participant

	mu     sync.Mutex
	stay   Stay
	status Status
	inbox  Inbox
}

// VisitID is random, and the same on every node that a visitor is carried to.
type VisitID uint64

// Stay is the part of a visit that is spent on one node.
type Stay struct {
	Visit VisitID
	// Moves counts the times that the visitor has been carried to another node, or has come back.
	Moves int
}

// Next is the stay that follows this one.
func (s Stay) Next() Stay { return Stay{Visit: s.Visit, Moves: s.Moves + 1} }

// Arrival is how someone has come to this node. One who has connected to it has only an actor.
type Arrival struct {
	Actor identity.Actor
	Home  db.NodeID
	Stay  Stay
	// AtHome is nil unless they have been carried here.
	AtHome *SelfAtHome
}

// SelfAtHome is who a visitor is on their own node. It stands in for the database, which has no guests and may be down.
type SelfAtHome struct {
	Player    db.PlayerID
	Name      string
	Sanctions identity.Sanctions
	Settings  identity.Settings
}

func newVisitor(arrival Arrival, self identity.Self, eject func(why error)) *Visitor {
	return &Visitor{
		Actor:       arrival.Actor,
		Home:        arrival.Home,
		Waker:       new(wake.Waker),
		Eject:       eject,
		stay:        cmp.Or(arrival.Stay, Stay{Visit: VisitID(rand.Uint64())}),
		inbox:       Inbox{Self: &self},
		participant: &Participant{Key: arrival.Actor.Key},
	}
}

// Stay returns their latest on this node.
func (v *Visitor) Stay() Stay {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.stay
}

// BeginStay is for a visitor who is back from a stay on another node.
func (v *Visitor) BeginStay(after Stay) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.stay = after.Next()
}

// IsBot is false for a person.
func (v *Visitor) IsBot() bool { return v.Bot.ID != 0 }

// Activity is what a visitor is doing.
type Activity string

// Everything but a game, watching one, and the console counts as the menu.
const (
	InMenu     Activity = "menu"
	Playing    Activity = "playing"
	InVersus   Activity = "versus"
	InWorld    Activity = "world"
	Watching   Activity = "watching"
	Moderating Activity = "console"
	// AsBot is all that a bot ever does.
	AsBot Activity = "bot"
)

func (a Activity) inGame() bool { return a == Playing || a == InVersus || a == InWorld }

// Status is what a session tells the rest of the node.
type Status struct {
	Activity Activity
	// Busy is set while their game is under way, and must not be interrupted.
	Busy bool
	// Mode is that of their solo run, if they have one.
	Mode string
	// Unlisted and Challengers follow their settings.
	Unlisted    bool
	Challengers identity.Challengers
	// Live is the visitor's own game, or nil if they have none that may be watched.
	Live game.Live
	// Contest is one that their run may still count for, until the journal has that run. It is 0 for none.
	Contest db.ContestID
	// Rival is the player whose record or ghost their game shows, if any.
	Rival string
	Final FinalSeat
}

// StatusFor returns the status of someone who has those settings, and is in the menu.
func StatusFor(settings identity.Settings) Status {
	return Status{Activity: InMenu, Unlisted: !settings.Spectators, Challengers: settings.Challengers}
}

// Inbox is what the rest of the node has to tell a session.
type Inbox struct {
	// Self is who they are, as the database last said. The pointer changes whenever they are looked up again.
	Self *identity.Self
	// Stale is set while Self may be out of date.
	Stale bool
	// Offer is a run that they could resume, or nil.
	Offer *resume.Offer
	// LastMatch follows their latest match to the database. It is nil if that match is not kept.
	LastMatch *journal.Receipt
	// Challenge is the latest that they were sent, or nil.
	Challenge *Challenge
	// RivalChanges counts the times that a moderator has acted on their rival.
	RivalChanges int
	// Removed is set by a kick, a ban or a block.
	Removed bool
}

// Status returns the latest that the session published.
func (v *Visitor) Status() Status {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.status
}

// SetStatus is for the visitor's own session.
func (v *Visitor) SetStatus(status Status) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.status = status
}

// Inbox returns a copy of the latest news.
func (v *Visitor) Inbox() Inbox {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.inbox
}

// UpdateInbox makes a change, which the session sees at its next step. Use the Waker if that must be now.
func (v *Visitor) UpdateInbox(change func(*Inbox)) {
	v.mu.Lock()
	defer v.mu.Unlock()
	change(&v.inbox)
}

// Self returns who the visitor is, for display.
func (v *Visitor) Self() *identity.Self { return v.Inbox().Self }

// Name is a person's own, or a bot's full name. It is given even if they are off the boards.
func (v *Visitor) Name() string {
	if v.IsBot() {
		return v.Bot.FullName(v.Self().Name)
	}
	return v.Self().Name
}

// Remove is Eject for a kick, a ban or a block, after which their run cannot be resumed.
func (v *Visitor) Remove(why error) {
	v.UpdateInbox(func(inbox *Inbox) { inbox.Removed = true })
	v.Eject(why)
}

// Owner is the visitor as the owner of work on its way to the database.
func (v *Visitor) Owner() journal.Owner { return journal.Owner{Actor: v.Actor, Waker: v.Waker} }

// Window is the visitor's session as a place where a run is played.
func (v *Visitor) Window() resume.Window { return resume.Window{Owner: v.Owner(), Eject: v.Eject} }
