package sshd

import (
	"context"
	"runtime"
	"time"

	"golang.org/x/time/rate"

	"arcade.example/snake/arcade/internal/metrics"
)

// handshakeQueue lets handshakes begin one after another, and only while ticks are on time. A handshake costs as much
// as a hundred ticks, and a newcomer does not notice a moment's wait.
type handshakeQueue struct {
	pace *metrics.Pace
	// front is held by the connection at the front of the queue.
	front chan struct{}
	rate  *rate.Limiter
}

func newHandshakeQueue(pace *metrics.Pace) *handshakeQueue {
	perSecond := rate.Limit(handshakesPerCore * runtime.GOMAXPROCS(0))
	return &handshakeQueue{pace: pace, front: make(chan struct{}, 1), rate: rate.NewLimiter(perSecond, handshakeBurst)}
}

// wait returns when a handshake may begin. It refuses nobody: after maxHandshakeWait it returns anyway.
func (q *handshakeQueue) wait(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, maxHandshakeWait)
	defer cancel()
	select {
	case q.front <- struct{}{}:
		defer func() { <-q.front }()
	case <-ctx.Done():
		return
	}
	for ctx.Err() == nil && time.Now().Before(q.pace.CalmAt()) {
		time.Sleep(time.Until(q.pace.CalmAt()))
	}
	_ = q.rate.Wait(ctx) // It fails only when the wait is up.
}
