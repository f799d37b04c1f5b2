package presence

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/journal"
	"arcade.example/snake/db"
)

const (
	endingKept = time.Hour
	// maxEndings bounds their memory, at a kilobyte or so each. The older half then makes room.
	maxEndings = 4000
)

// ending is the last frame of a game that anyone could watch.
type ending struct {
	frame game.Frame
	// receipt is nil for a game that is not stored.
	receipt *journal.Receipt
	at      time.Time
}

// endings holds each player's latest, by their name in lower case. A player may leave or start again in the instant
// that a game ends, and a spectator may be looking elsewhere, so the game itself cannot be relied on to show its end.
type endings struct {
	mu     sync.Mutex
	byName map[string]*ending
}

// RememberEnding keeps the last frame of a visitor's run, or of their stay in the world. The receipt may be nil.
func (r *Roster) RememberEnding(v *Visitor, frame game.Frame, receipt *journal.Receipt) {
	frame.Player = v.nameFor(identity.Player)
	if frame.Player != "" {
		r.endings.add(frame.Player, &ending{frame, receipt, time.Now()})
	}
}

// EndingOf returns the last frame of the latest game that a player finished in public. Its lists must not be changed.
func (r *Roster) EndingOf(player string) (_ *game.Frame, found bool) {
	r.endings.mu.Lock()
	defer r.endings.mu.Unlock()
	latest := r.endings.byName[strings.ToLower(player)]
	if latest == nil || time.Since(latest.at) >= endingKept {
		return nil, false
	}
	frame, stored := latest.frame, latest.receipt.Status()
	frame.Saved = db.GameID{Run: stored.Run, Match: stored.Match}
	return &frame, true
}

// ForgetEndings is for when someone has taken something back, since it is not known who.
func (r *Roster) ForgetEndings() { r.endings.dropIf(func(*ending) bool { return true }) }

func (es *endings) add(player string, e *ending) {
	es.mu.Lock()
	defer es.mu.Unlock()
	if len(es.byName) >= maxEndings {
		byAge := slices.SortedFunc(maps.Keys(es.byName), func(a, b string) int {
			return es.byName[a].at.Compare(es.byName[b].at)
		})
		for _, name := range byAge[:len(byAge)/2] {
			delete(es.byName, name)
		}
	}
	es.byName[strings.ToLower(player)] = e
}

func (es *endings) dropIf(unwanted func(*ending) bool) {
	es.mu.Lock()
	defer es.mu.Unlock()
	maps.DeleteFunc(es.byName, func(_ string, e *ending) bool { return unwanted(e) })
}

// dropNaming drops the endings that show any of the names.
func (es *endings) dropNaming(names map[string]bool) {
	isNamed := func(name string) bool { return name != "" && names[name] }
	es.dropIf(func(e *ending) bool {
		return isNamed(e.frame.Player) || slices.ContainsFunc(e.frame.Snakes, func(s game.Snake) bool {
			return isNamed(s.Name)
		})
	})
}

// rename has every ending show a player's new name, and files their own under it.
func (es *endings) rename(from, to string) {
	es.mu.Lock()
	defer es.mu.Unlock()
	for _, e := range es.byName {
		if e.frame.Player == from {
			e.frame.Player = to
		}
		if i := slices.IndexFunc(e.frame.Snakes, func(s game.Snake) bool { return s.Name == from }); i >= 0 {
			e.frame.Snakes = slices.Clone(e.frame.Snakes) // A spectator may be reading the old list.
			e.frame.Snakes[i].Name = to
		}
	}
	if own := es.byName[strings.ToLower(from)]; own != nil {
		delete(es.byName, strings.ToLower(from))
		es.byName[strings.ToLower(to)] = own
	}
}
