package sshd

import (
	"context"
	"slices"
	"sync"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/wake"
)

const (
	keepalive    = "keepalive@openssh.com"
	pingInterval = 5 * time.Second
	// The round trip is the least of the last maxPingSamples pings, since a delay can only add to the true figure.
	maxPingSamples = 4
	// A connection's first ping is repeated at once until there are minPingSamples.
	minPingSamples = 3
)

// pinger sends a connection's keepalive requests, one at a time. It sends
// none unless asked, so an idle screen stays silent.
type pinger struct {
	mu        sync.Mutex
	latest    solo.Ping
	roundTrip time.Duration
	samples   []time.Duration
	// waiting are woken at the next answer.
	waiting  []*wake.Waker
	watchdog watchdog
}

func (p *pinger) state() (time.Duration, solo.Ping) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.roundTrip, p.latest
}

// ping sends a keepalive, unless one is unanswered or the last is younger than maxAge. If an answer is to come, it
// wakes done.
func (p *pinger) ping(maxAge time.Duration, done *wake.Waker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	onItsWay := p.latest.Waiting()
	if !onItsWay && time.Since(p.latest.Sent) < maxAge {
		return
	}
	if done != nil && !slices.Contains(p.waiting, done) {
		// A connection has at most maxChannels sessions, and each may have a link, so the list is capped at that.
		if len(p.waiting) == 2*maxChannels {
			p.waiting = p.waiting[1:]
		}
		p.waiting = append(p.waiting, done)
	}
	if !onItsWay {
		p.send()
	}
}

// pingAndWait returns once a keepalive that is sent from now on has been answered. It reports false if ctx ends first.
func (p *pinger) pingAndWait(ctx context.Context) bool {
	began, answers := time.Now(), wake.NewWaiter(new(wake.Waker))
	return answers.Until(ctx, func() bool {
		if _, latest := p.state(); !latest.Waiting() && !latest.Sent.Before(began) {
			return true
		}
		p.ping(0, answers.Waker)
		return false
	})
}

func (p *pinger) send() {
	p.latest = solo.Ping{Sent: time.Now()}
	// A frozen client would take hours to fill its buffers with a game's few bytes, so an unanswered ping drops it too. A
	// client that has never answered may not support pings, and is left alone.
	if len(p.samples) > 0 {
		p.watchdog.begin()
	}
	go func() {
		_, _, err := p.watchdog.conn.secured.Load().SendRequest(keepalive, true, nil)
		p.watchdog.end()
		if err == nil {
			p.takeAnswer()
		}
	}()
}

func (p *pinger) takeAnswer() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.latest.Answered = time.Now()
	sample := max(p.latest.Answered.Sub(p.latest.Sent), 1) // A round trip of 0 would mean unknown.
	p.watchdog.conn.server.Metrics.RoundTrip.Observe(sample.Seconds())
	if len(p.samples) == maxPingSamples {
		p.samples = slices.Delete(p.samples, 0, 1)
	}
	p.samples = append(p.samples, sample)
	p.roundTrip = slices.Min(p.samples)
	for _, done := range p.waiting {
		done.Wake()
	}
	if len(p.samples) < minPingSamples {
		p.send()
	} else {
		p.waiting = nil
	}
}
