package play

import (
	"time"

	"arcade.example/snake/engine"
)

const shortestFrame = 40 * time.Millisecond

// Projector runs a replay against the clock.
type Projector struct {
	*engine.Replay
	// Speed is 1 for the pace that the run was played at.
	Speed  float64
	Paused bool
	due    time.Time
}

// Advance plays the ticks that one frame covers, and returns when the next frame is due, or zero.
func (p *Projector) Advance(now time.Time) time.Time {
	if p.Replay == nil || p.Paused || p.Done() {
		p.due = time.Time{}
		return p.due
	}
	if now.Before(p.due) {
		return p.due
	}
	tick := time.Duration(float64(p.Game().Interval()) / p.Speed)
	ticks := int((shortestFrame + tick - 1) / tick)
	if !p.due.IsZero() {
		p.Seek(p.Game().Tick() + ticks)
	}
	p.due = now.Add(tick * time.Duration(ticks))
	return p.due
}
