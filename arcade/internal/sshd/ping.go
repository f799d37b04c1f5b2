package sshd

import (
	"slices"
	"sync"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/wake"
)

const (
	pingInterval = 5 * time.Second
	// The round trip is the least of the last pingWindow samples: delays only ever add to the true one.
	pingWindow = 4
	firstPings = 3
)

// pinger sends a connection's keepalive requests, one at a time. It sends
// none unless asked, so an idle screen stays silent.
type pinger struct {
	mu        sync.Mutex
	latest    solo.Ping
	roundTrip time.Duration
	samples   []time.Duration
	// waiting are sent at the next answer.
	waiting  []*wake.Waker
	watchdog watchdog
}

func (p *pinger) state() (time.Duration, solo.Ping) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.roundTrip, p.latest
}

// ping sends a keepalive, unless one is on its way or the last is no older than age.
func (p *pinger) ping(age time.Duration, done *wake.Waker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	onItsWay := p.latest.Waiting()
	if !onItsWay && time.Since(p.latest.Sent) < age {
		return
	}
	if done != nil && !slices.Contains(p.waiting, done) {
		p.waiting = append(p.waiting[max(0, len(p.waiting)+1-maxChannels):], done)
	}
	if !onItsWay {
		p.send()
	}
}

func (p *pinger) send() {
	p.latest = solo.Ping{Sent: time.Now()}
	// A game's few bytes take hours to fill the buffers of a client that has
	// frozen. Silence from one that used to answer shows it sooner.
	if len(p.samples) > 0 {
		p.watchdog.begin()
	}
	go func() {
		_, _, err := p.watchdog.conn.secured.Load().SendRequest("keepalive@openssh.com", true, nil)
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
	sample := max(p.latest.Answered.Sub(p.latest.Sent), 1) // 0 would mean unknown
	p.watchdog.conn.server.Metrics.RoundTrip.Observe(sample.Seconds())
	if len(p.samples) == pingWindow {
		p.samples = slices.Delete(p.samples, 0, 1)
	}
	p.samples = append(p.samples, sample)
	p.roundTrip = slices.Min(p.samples)
	for _, done := range p.waiting {
		done.Wake()
	}
	if len(p.samples) < firstPings {
		p.send()
	} else {
		p.waiting = nil
	}
}
