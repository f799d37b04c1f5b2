package world

import (
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

// Player is a person's own side of their [Member]: their controls, and the [game.Source] of what they see.
// It is for one goroutine at a time.
type Player struct{ viewer }

// Member is the side of the player that others may list and watch.
func (p *Player) Member() *Member { return p.member }

// Steer queues a turn for the cell that their marker showed.
func (p *Player) Steer(direction engine.Direction) {
	m, w := p.member, p.member.world
	w.mu.RLock()
	defer w.mu.RUnlock()
	if m.id != 0 {
		seen := m.delayed(p.Marker).Aim(w.field.Tick(), time.Since(w.tickedAt))
		m.turns.Add(direction, w.field.Snake(m.id).Heading(), seen)
	}
}

// Boost starts a burst of speed with the next tick.
func (p *Player) Boost() {
	w := p.member.world
	w.mu.RLock()
	defer w.mu.RUnlock()
	p.member.boosts = true
}

// Respawn gives them a new snake with the next tick, if they have none.
func (p *Player) Respawn() {
	waiting := &p.member.world.respawning
	waiting.Lock()
	defer waiting.Unlock()
	if !slices.Contains(waiting.members, p.member) {
		waiting.members = append(waiting.members, p.member)
	}
}

// LastFrame shows how they would end by leaving now: as their last snake died, or else as someone who quit.
func (p *Player) LastFrame() game.Frame {
	last := viewer{member: p.member}
	last.look(game.Size{})
	if last.frame.Phase == game.Running {
		last.frame.Phase = game.Over
		last.frame.End = engine.EndQuit
	}
	return last.frame
}

// Close leaves the world, and turns their snake into food.
func (p *Player) Close() { p.member.worlds.leave(p.member) }
