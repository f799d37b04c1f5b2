package web

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"arcade.example/snake/arcade/internal/throttle"
)

// docs/website.md lists these limits.
const (
	readTimeout    = 10 * time.Second
	writeTimeout   = 20 * time.Second
	idleTimeout    = time.Minute
	answerTimeout  = 10 * time.Second
	turnTimeout    = 5 * time.Second
	maxHeaderBytes = 16 << 10

	maxAnswering = 64
	maxRendering = 2
	// maxRenderQueue leaves half of maxAnswering to the pages.
	maxRenderQueue = 32
	maxConnections = 4000
	maxStreams     = 2000

	requestBurst             = 600
	requestsPerSecond        = 60
	rendersPerMinute         = 30
	maxConnectionsPerAddress = 500
	maxStreamsPerAddress     = 100
)

type limits struct {
	requests, renders    *throttle.PerAddress
	turns                *throttle.Serialiser
	answering, rendering semaphore
	renderQueue          semaphore
	connections, streams *openCounter
}

func newLimits(perAddress bool) limits {
	l := limits{
		answering:   make(semaphore, maxAnswering),
		rendering:   make(semaphore, maxRendering),
		renderQueue: make(semaphore, maxRenderQueue),
		connections: newOpenCounter(maxConnections),
		streams:     newOpenCounter(maxStreams),
	}
	if perAddress {
		l.requests = throttle.New(requestBurst, requestBurst/requestsPerSecond*time.Second)
		l.turns = &throttle.Serialiser{}
		l.renders = throttle.New(rendersPerMinute, time.Minute)
		l.connections.limitPerAddress = maxConnectionsPerAddress
		l.streams.limitPerAddress = maxStreamsPerAddress
	}
	return l
}

// semaphore limits how much work runs at once.
type semaphore chan struct{}

// do refuses work that is over the limit.
func (s semaphore) do(work func() (response, error)) (response, error) {
	select {
	case s <- struct{}{}:
		defer func() { <-s }()
		return work()
	default:
		return response{}, errBusy
	}
}

// await has such work wait its turn, for as long as ctx lasts.
func (s semaphore) await(ctx context.Context, work func() (response, error)) (response, error) {
	select {
	case s <- struct{}{}:
		defer func() { <-s }()
		return work()
	case <-ctx.Done():
		return response{}, errBusy
	}
}

// openCounter counts open connections or streams. The limit for each address does not apply to the zero address.
type openCounter struct {
	limit, limitPerAddress int

	mu         sync.Mutex
	total      int
	perAddress map[netip.Prefix]int
}

func newOpenCounter(limit int) *openCounter {
	return &openCounter{limit: limit, limitPerAddress: limit, perAddress: map[netip.Prefix]int{}}
}

// enter counts one more, and returns an error if that is over a limit. Call leave even after an error.
func (o *openCounter) enter(address netip.Addr) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	group := throttle.Group(address)
	o.total++
	o.perAddress[group]++
	switch {
	case o.total > o.limit:
		return errBusy
	case address.IsValid() && o.perAddress[group] > o.limitPerAddress:
		return errTooMany
	}
	return nil
}

func (o *openCounter) leave(address netip.Addr) {
	o.mu.Lock()
	defer o.mu.Unlock()
	group := throttle.Group(address)
	o.total--
	o.perAddress[group]--
	if o.perAddress[group] == 0 {
		delete(o.perAddress, group)
	}
}

// countConnection keeps the website from taking the file descriptors that players need.
func (s *Site) countConnection(conn net.Conn, state http.ConnState) {
	if state != http.StateNew && state != http.StateClosed {
		return
	}
	address := parseAddress(conn.RemoteAddr().String())
	if s.isProxy(address) {
		address = netip.Addr{} // A proxy's connections are those of many addresses.
	}
	if state == http.StateClosed {
		s.connections.leave(address)
		return
	}
	if err := s.connections.enter(address); err != nil {
		_ = conn.Close()
	}
}
