package solo

import (
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

const (
	// MaxRescues is for a whole run, resumed or not: a changed client could fake a stall.
	MaxRescues = 3
	// mostTakenBack is how much play may go by without a sign of life before a ping asks for one.
	// It leaves 100 ms for jitter, so that a rescue takes back 1.5 s at most.
	mostTakenBack = 1400 * time.Millisecond

	// A line has stalled when an answer is this much later than its round trip. A hiccup
	// that costs nothing is not worth a rescue, so the wait is longer while the snake lives.
	stallPatience = time.Second
	crashPatience = 400 * time.Millisecond
	// drainTime lets the keys that were stuck in a line drain away.
	drainTime = 300 * time.Millisecond
)

// Ping is the latest keepalive. Its answer shows that all sent before it has arrived.
type Ping struct {
	// Answered is zero while it is on its way.
	Sent, Answered time.Time
}

// Waiting reports whether it has been sent, and not yet answered.
func (p Ping) Waiting() bool { return !p.Sent.IsZero() && p.Answered.IsZero() }

// lineState is what the client's keys and ping replies prove about how much the player has seen. A crash counts only if
// they could have seen it coming; otherwise the run is rescued, which takes it back to the last tick that they saw.
type lineState struct {
	// seen is the last tick known to have arrived, and seenAt when it was sent at the earliest.
	seen   int
	seenAt time.Time
	// pinged is the tick that a reply to the latest ping will prove seen, and confirmed the last that a reply has.
	pinged, confirmed int
	// repliesLost is set when keys arrive but replies do not. The player is then steering blind, so keys prove nothing.
	repliesLost bool
	// awaitsReply is set while a crash would be final but for a ping's reply.
	awaitsReply bool

	// stalledAt is set from a rescue until a later ping is answered. Keys count again from drainedAt.
	stalledAt, drainedAt time.Time
	rescued              bool
}

func (r *Run) followPing(ping Ping) {
	if ping == r.lag.Ping {
		return
	}
	if !ping.Sent.Equal(r.lag.Ping.Sent) {
		r.pinged = r.tickShownAt(ping.Sent) - 1 // The ping may have overtaken the frame of its own tick.
	}
	if ping.Waiting() {
		return
	}
	r.confirmed = max(r.confirmed, r.pinged)
	r.repliesLost = false
	r.see(r.pinged, ping.Sent)
	// Only a ping sent after the stall ends it, as a reply to an earlier one can arrive ahead of the stuck keys.
	if !r.stalledAt.IsZero() && !ping.Sent.Before(r.stalledAt) {
		r.stalledAt = time.Time{}
		r.drainedAt = ping.Answered.Add(drainTime)
	}
}

// heardKey takes a key as proof that the player is following the game, which saves sending a ping.
func (r *Run) heardKey(at time.Time) {
	if shown := at.Add(-r.lag.RoundTrip); !r.lag.Ping.Waiting() {
		r.see(r.tickShownAt(shown), shown)
	} else if r.overdue(at, crashPatience/2) {
		r.repliesLost = true
	}
}

// see notes that the player has seen a tick that was on show at a time.
func (r *Run) see(tick int, shown time.Time) {
	r.seen = max(r.seen, tick)
	if sent := shown.Add(-r.game.Interval()); sent.After(r.seenAt) {
		r.seenAt = sent
	}
}

// seeAll takes every tick so far as seen. It is for a board that stood still until a key came.
func (r *Run) seeAll(at time.Time) {
	r.seen = r.ticks
	r.pinged = r.ticks
	r.confirmed = r.ticks
	r.seenAt = at.Add(-r.lag.RoundTrip)
}

// RescuesLeft counts the stalls that the run can still survive.
func (r *Run) RescuesLeft() int { return MaxRescues - len(r.evidence.Rescues) }

// Rescued reports whether the present pause is a rescue's.
func (r *Run) Rescued() bool { return r.rescued }

// Stuck reports whether a key that arrived at a time may have waited in a stalled line.
func (r *Run) Stuck(at time.Time) bool { return !r.stalledAt.IsZero() || at.Before(r.drainedAt) }

// mayRescue is false for a client that has never answered, as its silence means nothing.
func (r *Run) mayRescue() bool {
	return r.moving() && r.RescuesLeft() > 0 && r.lag.RoundTrip > 0 && !r.lag.Ping.Sent.IsZero()
}

func (r *Run) overdue(now time.Time, patience time.Duration) bool {
	return r.lag.Ping.Waiting() && !now.Before(r.replyDue(patience))
}

func (r *Run) replyDue(patience time.Duration) time.Time {
	return r.lag.Ping.Sent.Add(r.lag.RoundTrip + patience)
}

// crashUnconfirmed is true of a crash until an answer shows that any turn made in time would have arrived.
func (r *Run) crashUnconfirmed() bool {
	return r.dying() && r.mayRescue() && r.lag.Ping.Answered.Before(r.settleAt)
}

// WantsPing reports whether to send one now. If urgent, the run must be advanced when it is answered.
func (r *Run) WantsPing(now time.Time) (wanted, urgent bool) {
	switch {
	case !r.stalledAt.IsZero() && r.phase == game.Paused:
		return true, true
	case r.crashUnconfirmed():
		return r.lag.Ping.Waiting() || !now.Add(r.lag.RoundTrip).Before(r.settleAt), true
	}
	return r.mayRescue() && r.due.Sub(r.seenAt)+r.lag.RoundTrip > mostTakenBack, false
}

func (r *Run) rescueIfStalled(now time.Time) {
	if r.mayRescue() && (r.overdue(now, stallPatience) || r.dying() && r.overdue(now, crashPatience)) {
		r.rescue(now)
	}
}

// rescue goes back to what the player is known to have seen, and pauses there.
func (r *Run) rescue(now time.Time) {
	tick := r.seen
	if r.repliesLost {
		tick = r.confirmed
	}
	tick = min(tick, r.lastTickAlive())
	r.evidence.Rescues = append(r.evidence.Rescues, Rescue{Tick: tick, TakenBack: r.game.Tick() - tick, Crash: r.dying()})
	r.base = nil
	r.goBackTo(tick)
	r.pause(now)
	r.stalledAt = now
	r.rescued = true
}

// Cut stops a run that its player did not mean to end, so that it can be resumed.
// What they may not have seen is taken back first, if a rescue is left.
func (r *Run) Cut(why engine.End, now time.Time) {
	if r.crashUnconfirmed() || r.mayRescue() && r.overdue(now, crashPatience) {
		r.rescue(now)
	}
	r.Stop(why, now)
}
