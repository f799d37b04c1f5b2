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
func (u *UI) checkIdle() time.Time {
	switch {
	case u.inputEnded && !u.Top().Passive():
		u.end(ErrInputEnded)
		return time.Time{}
	case u.options.IdleTimeout == 0:
		return time.Time{}
	case u.Now.Before(u.idleAt):
	case u.Top().Passive() && u.options.Client.RoundTrip() > 0 && u.options.HasRoom():
		u.options.Client.MeasureRoundTrip(nil) // a client that stops answering is dropped
		u.idleAt = u.Now.Add(onlookerGrace)
	default:
		u.options.Metrics.Refused(metrics.Idle)
		u.end(refusal.New(refusal.Unavailable,
			"you were idle for %s, so your place went to someone else", u.options.IdleTimeout))
		u.options.IdleTimeout = 0
		return time.Time{}
	}
	return u.idleAt
}
