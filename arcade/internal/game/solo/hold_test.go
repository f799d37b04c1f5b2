package solo

import (
	"testing"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

// In classic, a snake that never turns is at the wall after 1.8 s, and hits it at 2 s.

func TestAHeldPauseGoesBackToItsArrival(t *testing.T) {
	for _, roundTrip := range []time.Duration{0, 200 * ms} {
		for arrival, wantTick := range map[time.Duration]int{150 * ms: 0, 1750 * ms: 8, 1990 * ms: 9} {
			d := drive(t, engine.Classic, 1, roundTrip)
			d.until(arrival)
			d.Hold(d.now)
			d.until(arrival + 300*ms)
			d.Pause(d.start.Add(arrival))
			if d.phase != game.Paused || d.game.Tick() != wantTick {
				t.Errorf("Esc at %v, round trip %v: phase %d at tick %d, want a pause at tick %d",
					arrival, roundTrip, d.phase, d.game.Tick(), wantTick)
			}
		}
	}
}

func TestAHoldBuysNoTime(t *testing.T) {
	for name, next := range map[string]func(*driver){
		"a turn":        func(d *driver) { d.Steer(engine.Up, d.now) },
		"a later pause": func(d *driver) { d.Pause(d.now) },
		"another hold":  func(d *driver) { d.Hold(d.now); d.Pause(d.now) },
		"nothing":       func(d *driver) { d.until(1900*ms + maxHold) },
	} {
		d := drive(t, engine.Classic, 1, 0)
		for at := 100 * ms; at <= 1900*ms; at += 200 * ms {
			d.until(at)
			d.Hold(d.now)
		}
		d.until(2100 * ms)
		next(d)
		if d.phase != game.Over || d.game.Tick() != 10 {
			t.Errorf("after %s: phase %d at tick %d, want the crash at tick 10", name, d.phase, d.game.Tick())
		}
	}
}
