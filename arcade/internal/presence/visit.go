package presence

import (
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/game/world"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/journal"
	"arcade.example/snake/arcade/internal/resume"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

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
)

func (a Activity) inGame() bool { return a == Playing || a == InVersus || a == InWorld }

// Pinger measures the way to a visitor, without waiting.
type Pinger interface {
	// RoundTrip is 0 until it is known. MeasureRoundTrip starts a measurement if one is due.
	RoundTrip() time.Duration
	MeasureRoundTrip(done *wake.Waker)
	// Line is the round trip with the latest keepalive. Ping sends another, unless that is still on its way.
	Line() (time.Duration, solo.Ping)
	Ping(done *wake.Waker)
}

// Connection is what a visit needs of its session.
type Connection struct {
	Pinger
	// Eject ends the visit without waiting, and tells them why.
	Eject func(why error)
}

// Visit is someone with a screen open on this node. Its settings, run and match
// belong to that visitor's program, one call at a time; the rest is for anyone.
type Visit struct {
	Actor identity.Actor
	Connection
	Began time.Time
	// Waker is sent when something that their screen shows may have changed.
	Waker *wake.Waker
	// Unchecked is set while Self may be out of date.
	Unchecked atomic.Bool

	roster       *Roster
	self         atomic.Pointer[identity.Self]
	activity     atomic.Pointer[Activity]
	feed         solo.Feed
	offer        atomic.Pointer[resume.Offer]
	rival        atomic.Pointer[string]
	rivalInDoubt atomic.Bool
	// given is a run that waits to be taken up.
	given         atomic.Pointer[resume.Taken]
	removed, left atomic.Bool
	// entered is the run's contest, until the run is with the saver or can no longer count for it.
	entered atomic.Pointer[db.Contest]

	// settings are those of settingsOf, with the changes that this visit has made.
	settings   identity.Settings
	settingsOf *identity.Self
	changes    identity.Changes

	run, lastScored, highest *Run
	// bests are this visit's, which for a guest are the only ones.
	bests   map[BestKey]db.Points
	member  *versus.Member
	player  *world.Player
	inWorld atomic.Pointer[world.Member]
	// shy is their choice about spectators, as they entered the world.
	shy       atomic.Bool
	longest   int
	lastMatch atomic.Pointer[journal.Receipt]

	savesMu sync.Mutex
	saves   []Save
}

// Leave ends the visit, and with it any run or match. A run is saved.
func (v *Visit) Leave(why engine.End) {
	defer v.roster.remove(v)
	defer v.leaveMatch(why)
	defer v.LeaveWorld()
	v.left.Store(true)
	v.giveBack()
	v.endRun(why, v.cutBy(why))
}

// Self returns who the visitor is, for display. The pointer changes when they do.
func (v *Visit) Self() *identity.Self { return v.self.Load() }

// SetSelf brings the visit up to date with the database.
func (v *Visit) SetSelf(self identity.Self) {
	v.self.Store(&self)
	v.Waker.Wake()
}

// KeyIsNew is true, until their first score, of a visitor whose key no player has.
func (v *Visit) KeyIsNew() bool {
	return v.Actor.Key != "" && v.Self().ID == 0 && !v.Unchecked.Load() && v.lastScored == nil
}

// Marker makes up for the visitor's lag on a shared board, unless they have turned compensation off.
func (v *Visit) Marker(interval time.Duration) game.Marker {
	if !v.Settings().Compensation {
		return game.Marker{}
	}
	return game.Marker{RoundTrip: v.RoundTrip(), Interval: interval}
}

// Activity is what the visitor is doing.
func (v *Visit) Activity() Activity { return *v.activity.Load() }

// SetActivity records what the visitor is doing.
func (v *Visit) SetActivity(activity Activity) { v.activity.Store(&activity) }

// Settings are the stored ones, with this visit's changes.
func (v *Visit) Settings() identity.Settings {
	if self := v.Self(); self != v.settingsOf {
		v.settings, v.settingsOf = self.Settings.With(v.changes), self
	}
	return v.settings
}

// ChangeSettings stores only those that change, so that another window's are kept. A guest's last for the visit.
func (v *Visit) ChangeSettings(change func(*identity.Settings)) {
	before := v.Settings()
	change(&v.settings)
	changes := v.settings.ChangesFrom(before)
	if v.changes == nil {
		v.changes = identity.Changes{}
	}
	maps.Copy(v.changes, changes)
	for name, value := range changes {
		if v.Actor.Key != "" {
			v.follow(Save{Receipt: v.roster.options.Saver.Setting(v.owner(), name, value)})
		}
	}
}
