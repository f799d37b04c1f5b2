package presence

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/journal"
	"arcade.example/snake/db"
)

const endingKept = time.Hour

// ending is the last frame of a game that anyone could watch. A player may leave or start again in the instant that a
// game ends, and a spectator may be looking elsewhere, so the game itself cannot be relied on to show its end.
type ending struct {
	frame game.Frame
	// cast has who each of the frame's snakes is, so that it can be given their names as they are by then. It has nil for
	// a bot, and for a name that is a stand-in already.
	cast []*Participant
	// receipt is nil for a game that is not stored.
	receipt *journal.Receipt
	// playedAt decides which of two is a player's latest.
	playedAt time.Time
}

// RememberEnding keeps the last frame of a visitor's run, or of their stay in the world. The receipt may be nil.
func (r *Roster) RememberEnding(v *Visitor, frame game.Frame, receipt *journal.Receipt) {
	r.participants.remember(&ending{frame: frame, receipt: receipt, playedAt: time.Now()}, v.participant.Name())
}

// remember gives an ending to the players of those names, unless they have a later one.
func (ps *participants) remember(e *ending, players ...string) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	for _, snake := range e.frame.Snakes {
		e.cast = append(e.cast, ps.latestNamed(snake.Name))
	}
	for _, player := range players {
		for _, p := range ps.byName[strings.ToLower(player)] {
			p.ending = later(p.ending, e)
		}
	}
}

func later(a, b *ending) *ending {
	if a == nil || b != nil && !b.playedAt.Before(a.playedAt) {
		return b
	}
	return a
}

// ForgetEnding is for a visitor who no longer wants spectators.
func (r *Roster) ForgetEnding(v *Visitor) {
	ps := &r.participants
	ps.mu.Lock()
	defer ps.mu.Unlock()
	for _, p := range ps.byName[strings.ToLower(v.participant.Name())] {
		p.ending = nil
	}
}

// EndingOf returns the last frame of the latest game that a player finished in public. Its cells must not be changed.
func (r *Roster) EndingOf(player string) (_ *game.Frame, found bool) {
	ps := &r.participants
	ps.mu.Lock()
	defer ps.mu.Unlock()
	var latest *ending
	for _, p := range ps.byName[strings.ToLower(player)] {
		latest = later(latest, p.ending)
	}
	if latest == nil || time.Since(latest.playedAt) >= endingKept {
		return nil, false
	}
	return latest.frameFor(ps.latestNamed(player).Name()), true
}

func (e *ending) frameFor(player string) *game.Frame {
	frame, stored := e.frame, e.receipt.Status()
	frame.Saved = db.GameID{Run: stored.Run, Match: stored.Match}
	if frame.Variant.Kind != game.Versus {
		frame.Player = player
	}
	frame.Snakes = slices.Clone(frame.Snakes)
	for i, p := range e.cast {
		if p != nil {
			frame.Snakes[i].Name = cmp.Or(p.Name(), db.UnlistedName)
		}
	}
	return &frame
}
