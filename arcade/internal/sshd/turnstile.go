package sshd

import (
	"context"
	"runtime"
	"time"

	"golang.org/x/time/rate"

	"arcade.example/snake/arcade/internal/metrics"
)

// turnstile lets handshakes begin one after another, and only while games keep time.
// A newcomer costs as much as a hundred ticks, and would not notice a moment's wait.
type turnstile struct {
	pace  *metrics.Pace
	front chan struct{}
	rate  *rate.Limiter
}

func newTurnstile(pace *metrics.Pace) *turnstile {
	perSecond := rate.Limit(handshakesPerCore * runtime.GOMAXPROCS(0))
	return &turnstile{pace, make(chan struct{}, 1), rate.NewLimiter(perSecond, handshakeBurst)}
}

// pass refuses nobody: after turnstilePatience they go through anyway.
func (t *turnstile) pass(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, turnstilePatience)
	defer cancel()
	select {
	case t.front <- struct{}{}:
		defer func() { <-t.front }()
	case <-ctx.Done():
		return
	}
	for ctx.Err() == nil && time.Now().Before(t.pace.CalmAt()) {
		time.Sleep(time.Until(t.pace.CalmAt()))
	}
	_ = t.rate.Wait(ctx) // fails only once patience has run out
}
