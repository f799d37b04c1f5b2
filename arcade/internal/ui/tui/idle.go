package tui

import (
	"time"

	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/refusal"
)

// watcherCheckGap is how often an idle visitor who only watches is checked again.
const watcherCheckGap = 10 * time.Second

// checkIdle ends a visit that has had no key for too long, or whose input has ended. It returns when to check again, or
// zero for never. A visitor on a passive screen needs no keys, and may stay while the node has room.
func (u *UI) checkIdle() time.Time {
	switch {
	case u.inputEnded && !u.Top().Passive():
		u.end(ErrInputEnded)
		return time.Time{}
	case u.options.IdleTimeout == 0, u.isLent: // Whoever has the terminal sees the keys, and judges.
		return time.Time{}
	case u.Now.Before(u.idleAt):
		return u.idleAt
	case u.Top().Passive() && u.options.Client.RoundTrip() > 0 && u.options.HasRoom():
		u.options.Client.MeasureRoundTrip(nil) // The server drops a client that does not answer.
		u.idleAt = u.Now.Add(watcherCheckGap)
		return u.idleAt
	default:
		u.options.Metrics.Refused(metrics.Idle)
		u.end(refusal.New(refusal.Unavailable,
			"you were idle for %s, so your place went to someone else", u.options.IdleTimeout))
		u.options.IdleTimeout = 0 // Later steps must not count the visitor again.
		return time.Time{}
	}
}
