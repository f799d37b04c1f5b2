package web

import (
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"arcade.example/snake/arcade/internal/throttle"
)

// docs/website.md lists these.
const (
	readTimeout    = 10 * time.Second
	writeTimeout   = 20 * time.Second
	idleTimeout    = time.Minute
	answerTimeout  = 10 * time.Second
	turnTimeout    = 5 * time.Second
	maxHeaderBytes = 16 << 10

	requestBurst, requestsPerSecond = 600, 60
	rendersPerMinute                = 30
	maxAnswering, maxRendering      = 64, 2
)

// The most that may be open, in all and from one address.
var (
	mostConnections = [2]int{4000, 500}
	mostStreams     = [2]int{2000, 100}
)

type limits struct {
	requests, renders    *throttle.PerAddress
	turns                *throttle.Turns
	answering, rendering slots
	connections, streams *occupancy
}

func newLimits(perAddress bool) limits {
	l := limits{answering: make(slots, maxAnswering), rendering: make(slots, maxRendering),
		connections: newOccupancy(mostConnections, perAddress), streams: newOccupancy(mostStreams, perAddress)}
	if perAddress {
		l.requests = throttle.New(requestBurst, requestBurst/requestsPerSecond*time.Second)
		l.turns = &throttle.Turns{}
		l.renders = throttle.New(rendersPerMinute, time.Minute)
	}
	return l
}

// slots refuse work rather than queue it.
type slots chan struct{}

func (s slots) do(work func() (response, error)) (response, error) {
	select {
	case s <- struct{}{}:
		defer func() { <-s }()
		return work()
	default:
		return response{}, errBusy
	}
}

// occupancy counts what is open. The zero address is counted only in all.
type occupancy struct {
	most, mostEach int

	mu    sync.Mutex
	total int
	each  map[netip.Prefix]int
}

func newOccupancy(most [2]int, perAddress bool) *occupancy {
	if !perAddress {
		most[1] = most[0]
	}
	return &occupancy{most: most[0], mostEach: most[1], each: map[netip.Prefix]int{}}
}

// enter always counts one more, to be taken off by leave. Its error says that this is too many.
func (o *occupancy) enter(address netip.Addr) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	group := throttle.Group(address)
	o.total, o.each[group] = o.total+1, o.each[group]+1
	if o.total > o.most {
		return errBusy
	} else if address.IsValid() && o.each[group] > o.mostEach {
		return errTooMany
	}
	return nil
}

func (o *occupancy) leave(address netip.Addr) {
	o.mu.Lock()
	defer o.mu.Unlock()
	group := throttle.Group(address)
	o.total, o.each[group] = o.total-1, o.each[group]-1
	if o.each[group] == 0 {
		delete(o.each, group)
	}
}

// countConnection keeps the website from taking the file descriptors that players need.
func (s *Site) countConnection(conn net.Conn, state http.ConnState) {
	if state != http.StateNew && state != http.StateClosed {
		return
	}
	peer, _ := netip.ParseAddrPort(conn.RemoteAddr().String())
	address := peer.Addr().Unmap()
	if s.isProxy(address) {
		address = netip.Addr{}
	}
	if state == http.StateClosed {
		s.connections.leave(address)
	} else if s.connections.enter(address) != nil {
		_ = conn.Close()
	}
}
