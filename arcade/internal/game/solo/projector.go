package solo

import (
	"time"

	"arcade.example/snake/engine"
)

// ShortestFrame bounds what a fast replay sends.
const ShortestFrame = 40 * time.Millisecond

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
	ticks := int((ShortestFrame + tick - 1) / tick)
	if !p.due.IsZero() {
		p.Seek(p.Game().Tick() + ticks)
	}
	p.due = now.Add(tick * time.Duration(ticks))
	return p.due
}

// RankedMS is a run's game time if its mode is ranked by that, and otherwise 0.
func RankedMS(record engine.Record) int {
	if record.Mode.Goal() == 0 {
		return 0
	}
	replay, err := engine.NewReplay(record)
	if err != nil {
		return 0
	}
	return int(Length(replay).Milliseconds())
}

// Length is a replay's whole game time. It leaves the replay at its start.
func Length(replay *engine.Replay) time.Duration {
	defer replay.Seek(0)
	replay.Seek(engine.MaxTicks)
	return replay.Game().Elapsed()
}
