package presence

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/db"
)

// Report is what a node tells the others of itself. Nodes of two releases may run side by side, and gob matches
// fields by name, so renaming a field here, or in a type that it holds, needs a new database format.
type Report struct {
	Endpoint
	// Closing is set once the node has been told to stop.
	Closing bool
	Windows []Window
	// Games are as a moderator sees them.
	Games []LiveGame
	Rooms versus.Overview
	// KeptSeats are the keys whose lines have dropped in a match.
	KeptSeats []db.Fingerprint
	World     game.Standings
	Final     FinalNews
}

// Endpoint is how a node is reached.
type Endpoint struct {
	// Address is empty if the operator has given none.
	Address    string
	HostKey    db.Fingerprint
	HasWebsite bool
}

// Window describes a visitor at one moment, on whichever node they are.
type Window struct {
	// Node is empty for this one.
	Node db.NodeID
	Stay
	Player  db.PlayerID
	Name    string
	Guest   bool
	Key     db.Fingerprint
	Address netip.Addr
	Since   time.Time
	// Bot is 0 for a person.
	Bot db.BotID
	// Listed is set if anyone may know that they are here.
	Listed      bool
	Challengers identity.Challengers
	Activity    Activity
	Mode        string
	Busy        bool
	Final       FinalSeat
}

func (v *Visitor) describe() Window {
	status := v.Status()
	return Window{
		Stay:        v.Stay(),
		Player:      v.Self().ID,
		Name:        v.Name(),
		Guest:       v.Self().Guest,
		Key:         v.Actor.Key,
		Address:     v.Actor.Address,
		Since:       v.Actor.Since,
		Bot:         v.Bot.ID,
		Listed:      v.isListed(),
		Challengers: status.Challengers,
		Activity:    status.Activity,
		Mode:        status.Mode,
		Busy:        status.Busy,
		Final:       status.Final,
	}
}

func (v *Visitor) isListed() bool {
	if v.IsBot() {
		return v.participant.Name() != ""
	}
	return !v.Self().Guest && !v.Self().OffBoards() && !v.Status().Unlisted
}

func (r *Roster) windowsHere() []Window {
	visitors := r.Visitors()
	windows := make([]Window, len(visitors))
	for i, v := range visitors {
		windows[i] = v.describe()
	}
	return windows
}

// Report describes this node. Its lists are in order, so that it is the same for as long as nothing changes.
func (r *Roster) Report(endpoint Endpoint) Report {
	windows := r.windowsHere()
	slices.SortFunc(windows, func(a, b Window) int { return cmp.Compare(a.Visit, b.Visit) })
	return Report{
		Endpoint:  endpoint,
		Closing:   r.Bulletin().Closing,
		Windows:   windows,
		Games:     r.GamesHere(identity.Moderator),
		Rooms:     r.rooms.Overview(),
		KeptSeats: r.keysOfKeptSeats(),
		World:     *r.worlds.Standings(),
		Final:     r.finalHere(),
	}
}

func (r *Roster) keysOfKeptSeats() []db.Fingerprint {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Sorted(maps.Keys(r.keptSeats))
}
