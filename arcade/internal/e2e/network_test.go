package e2e

import (
	"net"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// network is a listener in memory, which lets synctest's clock run the whole server.
type network struct {
	arrivals chan net.Conn
	closed   chan struct{}
	closing  sync.Once
}

func newNetwork() *network {
	return &network{arrivals: make(chan net.Conn), closed: make(chan struct{})}
}

func tcpAddress(text string) net.Addr { return net.TCPAddrFromAddrPort(netip.MustParseAddrPort(text)) }

func (n *network) Addr() net.Addr { return tcpAddress("192.0.2.100:2222") }

func (n *network) Accept() (net.Conn, error) {
	select {
	case conn := <-n.arrivals:
		return conn, nil
	case <-n.closed:
		return nil, net.ErrClosed
	}
}

func (n *network) Close() error {
	n.closing.Do(func() { close(n.closed) })
	return nil
}

type addressedConn struct {
	net.Conn
	local, remote net.Addr
}

func (c addressedConn) LocalAddr() net.Addr  { return c.local }
func (c addressedConn) RemoteAddr() net.Addr { return c.remote }

// route is the way from a client to the server.
type route struct {
	from netip.Addr
	// delay, if set, is asked for each packet in each direction.
	delay func() time.Duration
	// extraRoom is in packets. A sender that had to wait would hold a mutex, which stops the fake clock.
	extraRoom int
	// out holds up what goes to the server, and back what comes from it.
	out, back *valve
}

// dial connects through a proxy that delays packets and keeps their order.
func (n *network) dial(r route) (net.Conn, error) {
	client, clientSide := net.Pipe()
	server, serverSide := net.Pipe()
	select {
	case n.arrivals <- addressedConn{server, n.Addr(), net.TCPAddrFromAddrPort(netip.AddrPortFrom(r.from, 50000))}:
	case <-n.closed:
		return nil, net.ErrClosed
	}
	go r.carry(clientSide, serverSide, r.out)
	go r.carry(serverSide, clientSide, r.back)
	return client, nil
}

func (r route) carry(from, to net.Conn, v *valve) {
	type packet struct {
		data []byte
		due  time.Time
	}
	inFlight := make(chan packet, 256+r.extraRoom)
	go func() {
		defer close(inFlight)
		buffer := make([]byte, 4096)
		for {
			n, err := from.Read(buffer)
			if err != nil {
				return
			}
			due := time.Now()
			if r.delay != nil {
				due = due.Add(r.delay())
			}
			inFlight <- packet{slices.Clone(buffer[:n]), due}
		}
	}()
	defer to.Close()
	for p := range inFlight {
		time.Sleep(time.Until(p.due))
		v.wait()
		if _, err := to.Write(p.data); err != nil {
			_ = from.Close()
		}
	}
}

// valve stalls one direction of a route. Nothing is lost, as on TCP.
type valve struct{ reopened atomic.Pointer[chan struct{}] }

func (v *valve) shut() { v.reopened.Store(new(make(chan struct{}))) }

func (v *valve) open() {
	if reopened := v.reopened.Swap(nil); reopened != nil {
		close(*reopened)
	}
}

func (v *valve) wait() {
	if v == nil {
		return
	}
	if reopened := v.reopened.Load(); reopened != nil {
		<-*reopened
	}
}
