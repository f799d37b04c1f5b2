package tui

import (
	"time"

	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/refusal"
)

// onlookerGrace is how long someone who only watches is left alone between checks.
const onlookerGrace = 10 * time.Second

// checkIdle ends a visit that has had no key for too long, or can get no more, and
// returns when to check again. Onlookers need no keys, and stay while nobody wants their place.
func (a *app) checkIdle() time.Time {
	switch {
	case a.inputEnded && !a.top().passive():
		a.end(errInputEnded)
		return time.Time{}
	case a.IdleTimeout == 0:
		return time.Time{}
	case a.now.Before(a.idleAt):
	case a.top().passive() && a.Client.RoundTrip() > 0 && a.HasRoom():
		a.Client.MeasureRoundTrip(nil) // a client that stops answering is dropped
		a.idleAt = a.now.Add(onlookerGrace)
	default:
		a.Metrics.Refused(metrics.Idle)
		a.end(refusal.Errorf("you were idle for %s, so your place went to someone else", a.IdleTimeout))
		a.IdleTimeout = 0
		return time.Time{}
	}
	return a.idleAt
}
