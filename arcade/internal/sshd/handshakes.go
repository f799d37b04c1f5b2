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
	pace *metrics.Pace
	// sessions counts those that are open.
	sessions func() int
	// front is held by the connection at the front of the queue.
	front chan struct{}
	rate  *rate.Limiter
	// patience is the longest that a newcomer waits.
	patience time.Duration
}

func newHandshakeQueue(pace *metrics.Pace, sessions func() int) *handshakeQueue {
	perSecond := rate.Limit(handshakesPerCore * runtime.GOMAXPROCS(0))
	return &handshakeQueue{
		pace:     pace,
		sessions: sessions,
		front:    make(chan struct{}, 1),
		rate:     rate.NewLimiter(perSecond, handshakeBurst),
		patience: maxHandshakeWait,
	}
}

// wait returns when it is a newcomer's turn, or they have waited too long. It reports false if games are still behind
// then. The handshake goes ahead either way, as only that shows whether the newcomer is an admin.
func (q *handshakeQueue) wait(ctx context.Context) (hasRoom bool) {
	ctx, cancel := context.WithTimeout(ctx, q.patience)
	defer cancel()
	select {
	case q.front <- struct{}{}:
		defer func() { <-q.front }()
	case <-ctx.Done():
		return q.untilOnTime() == 0
	}
	for behind := q.untilOnTime(); behind > 0; behind = q.untilOnTime() {
		if !wake.Sleep(ctx, behind) {
			return false
		}
	}
	_ = q.rate.Wait(ctx) // It fails only when the wait is up.
	return true
}

func (q *handshakeQueue) untilOnTime() time.Duration {
	if q.sessions() < minCrowd {
		return 0
	}
	return q.pace.UntilOnTime()
}
