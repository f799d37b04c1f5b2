package sshd

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/refusal"
)

var (
	errGone  = refusal.New(refusal.Unavailable, "the connection was closed")
	errFlood = refusal.New(refusal.TooMany, "too much input arrived at once, so the connection was closed")
)

// connection is a client's TCP connection, with what is counted against it.
type connection struct {
	net.Conn
	server  *Server
	address netip.Addr
	opened  time.Time
	// life's cause is why its sessions end.
	life context.Context
	end  context.CancelCauseFunc

	// One limit on bytes covers floods of keys, resizes and requests alike.
	input    *rate.Limiter
	greeted  bool
	linger   *time.Timer
	channels atomic.Int32
	pinger   pinger
	// secured is set from the first channel on.
	secured atomic.Pointer[gossh.ServerConn]
	closing sync.Once
}

type connectionKey struct{}

// connectionOf returns what accept put in the context.
func connectionOf(ctx ssh.Context) *connection { return ctx.Value(connectionKey{}).(*connection) }

// accept runs before the handshake, so that a refusal costs no cryptography.
func (s *Server) accept(ctx ssh.Context, conn net.Conn) net.Conn {
	remote, err := netip.ParseAddrPort(conn.RemoteAddr().String())
	if err != nil {
		return nil
	}
	address := remote.Addr().Unmap().WithZone("")
	if !s.connects.Allow(address) {
		s.Metrics.Refused(metrics.ConnectRate)
		turnAway(conn, "too many connections from your address: wait a minute and try again")
		return nil
	}
	if s.gate.overloaded() && !s.spareHandshakes.Allow() {
		s.Metrics.Refused(metrics.Overload)
		turnAway(conn, errFull.Error())
		return nil
	}
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(writeBufferBytes) // the default serves too, at more kernel memory
	}
	c := &connection{Conn: conn, server: s, address: address, opened: time.Now()}
	c.input = rate.NewLimiter(inputBytesPerSecond, inputBurstBytes)
	c.life, c.end = context.WithCancelCause(s.life)
	c.pinger.watchdog.conn = c
	c.linger = time.AfterFunc(handshakeTimeout, func() { _ = c.Close() })
	if evicted := s.gate.arrive(c); evicted != nil {
		_ = evicted.Close()
	}
	ctx.SetValue(connectionKey{}, c)
	return c
}

// turnAway sends SSH_MSG_DISCONNECT in the clear, which clients print (RFC 4253, sections 6 and 11.1).
func turnAway(conn net.Conn, why string) {
	const tooManyConnections, block = 12, 8
	payload := gossh.Marshal(struct {
		Reason         uint32 `sshtype:"1"`
		Text, Language string
	}{Reason: tooManyConnections, Text: why})
	padding := 2*block - (5+len(payload))%block
	packet := binary.BigEndian.AppendUint32([]byte("SSH-2.0-arcade\r\n"), uint32(1+len(payload)+padding))
	packet = append(append(append(packet, byte(padding)), payload...), make([]byte, padding)...)
	// Closing with the client's greeting unread would reset the connection, and lose ours.
	_ = conn.SetDeadline(time.Now().Add(hangUpTime))
	_, _ = conn.Write(packet)
	_, _ = io.CopyN(io.Discard, conn, maxCommandBytes)
}

func (c *connection) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p[:min(len(p), inputBurstBytes)])
	if n > 0 && !c.input.AllowN(time.Now(), n) {
		c.server.Metrics.Refused(metrics.InputRate)
		c.end(errFlood)
		time.Sleep(hangUpTime)
		return 0, errors.Join(errFlood, c.Close())
	}
	if n > 0 && !c.greeted { // a client that says nothing takes no turn
		c.greeted = true
		c.server.turnstile.pass(c.life)
	}
	return n, err
}

func (c *connection) Close() error {
	c.closing.Do(func() {
		c.end(errGone)
		c.server.gate.depart(c)
	})
	return c.Conn.Close()
}
