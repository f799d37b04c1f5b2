package sshd

import (
	"context"
	"runtime"
	"time"

	"golang.org/x/time/rate"

	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/wake"
)

// handshakeQueue has the one rule that puts running games before newcomers: these come in one after another, and only
// while games are on time. It acts before the handshake, since that costs as much as a hundred ticks.
type handshakeQueue struct {
	pace         *metrics.Pace
	openSessions func() int
	// front is held by the connection at the front of the queue.
	front chan struct{}
	rate  *rate.Limiter
	// patience is the longest that a newcomer waits.
	patience time.Duration
}

func newHandshakeQueue(pace *metrics.Pace, openSessions func() int) *handshakeQueue {
	perSecond := rate.Limit(handshakesPerCore * runtime.GOMAXPROCS(0))
	return &handshakeQueue{
		pace:         pace,
		openSessions: openSessions,
		front:        make(chan struct{}, 1),
		rate:         rate.NewLimiter(perSecond, handshakeBurst),
		patience:     maxHandshakeWait,
	}
}

// wait returns when it is a newcomer's turn, or reports that its patience ran out first. The handshake goes ahead
// either way, as only that shows whether the newcomer is an admin. maxWaiting bounds how many can come in that way.
func (q *handshakeQueue) wait(ctx context.Context) (timedOut bool) {
	ctx, cancel := context.WithTimeout(ctx, q.patience)
	defer cancel()
	select {
	case q.front <- struct{}{}:
		defer func() { <-q.front }()
	case <-ctx.Done():
		return true
	}
	for behind := q.untilOnTime(); behind > 0; behind = q.untilOnTime() {
		if !wake.Sleep(ctx, behind) {
			return true
		}
	}
	_ = q.rate.Wait(ctx) // It fails only when the wait is up.
	return false
}

// turnsAway reports whether a connection has waited in vain for games that are still behind.
func (q *handshakeQueue) turnsAway(c *connection) bool { return c.queueTimedOut && q.untilOnTime() > 0 }

func (q *handshakeQueue) untilOnTime() time.Duration {
	if q.openSessions() < minCrowd {
		return 0
	}
	return q.pace.UntilOnTime()
}
