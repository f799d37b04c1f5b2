package sshd

import (
	"context"
	"encoding/binary"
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

	errConnectRate = refusal.New(refusal.TooMany, "too many connections from your address").
			WithAdvice("wait a minute and try again")
)

// connection is a client's TCP connection, with the limits that apply to it.
type connection struct {
	decoyBatcher
	server  *Server
	address netip.Addr
	opened  time.Time
	// life ends with the connection, and its cause tells the sessions why.
	life context.Context
	end  context.CancelCauseFunc

	// input limits the bytes read, which covers floods of keys, resizes and requests alike.
	input *rate.Limiter
	// botInput takes its place once a bot has connected.
	botInput    atomic.Pointer[rate.Limiter]
	hasSentData bool
	// queueTimedOut means that its turn in the handshake queue never came.
	queueTimedOut bool
	// noSessionTimer closes the connection. The gate keeps it running while there is no session.
	noSessionTimer *time.Timer
	// certificateProblem is why a certificate was refused during the handshake, if one was.
	certificateProblem error
	channels           atomic.Int32
	pinger             pinger
	forward            forwardSlot
	// forwarded counts the open channels that lead through the forward.
	forwarded atomic.Int32
	// secured is the SSH connection over this one. It is nil until the first channel opens.
	secured   atomic.Pointer[gossh.ServerConn]
	closeOnce sync.Once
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
		sendDisconnect(conn, errConnectRate.Error())
		return nil
	}
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(writeBufferBytes) // The default works too, but takes more kernel memory.
	}
	c := &connection{decoyBatcher: decoyBatcher{Conn: conn}, server: s, address: address, opened: time.Now()}
	c.input = rate.NewLimiter(inputBytesPerSecond, inputBurstBytes)
	c.life, c.end = context.WithCancelCause(s.life)
	c.pinger.watchdog.conn = c
	c.noSessionTimer = time.AfterFunc(handshakeTimeout, func() { _ = c.Close() })
	if evicted := s.gate.add(c); evicted != nil {
		_ = evicted.Close()
	}
	ctx.SetValue(connectionKey{}, c)
	return c
}

// sendDisconnect refuses a client before any handshake. It sends SSH_MSG_DISCONNECT unencrypted, and clients print
// the reason (RFC 4253, sections 6 and 11.1).
func sendDisconnect(conn net.Conn, why string) {
	const (
		tooManyConnections = 12
		blockBytes         = 8
		headerBytes        = 5 // the lengths of the packet and of its padding
	)
	payload := gossh.Marshal(struct {
		Reason         uint32 `sshtype:"1"`
		Text, Language string
	}{Reason: tooManyConnections, Text: why})
	padding := 2*blockBytes - (headerBytes+len(payload))%blockBytes

	message := []byte("SSH-2.0-arcade\r\n")
	message = binary.BigEndian.AppendUint32(message, uint32(1+len(payload)+padding))
	message = append(message, byte(padding))
	message = append(message, payload...)
	message = append(message, make([]byte, padding)...)

	_ = conn.SetDeadline(time.Now().Add(hangUpTime))
	_, _ = conn.Write(message)
	// Closing with the client's data unread would reset the connection, and the client might lose the message.
	_, _ = io.CopyN(io.Discard, conn, maxCommandBytes)
}

func (c *connection) Read(p []byte) (int, error) {
	n, err := c.decoyBatcher.Read(p[:min(len(p), inputBurstBytes)])
	if n > 0 && !c.admitInput(n) {
		c.server.Metrics.Refused(metrics.InputRate)
		c.end(errFlood)
		time.Sleep(hangUpTime)
		_ = c.Close()
		return 0, errFlood
	}
	// A client joins the queue only with its first bytes, so that silent ones delay nobody.
	if n > 0 && !c.hasSentData {
		c.hasSentData = true
		c.queueTimedOut = c.server.handshakes.wait(c.life)
	}
	return n, err
}

// admitInput reports false for a flood. A bot is slowed down instead, so that a huge answer costs it only some moves.
func (c *connection) admitInput(bytes int) bool {
	if limiter := c.botInput.Load(); limiter != nil {
		_ = limiter.WaitN(c.life, bytes) // It fails only once the connection is ending.
		return true
	}
	return c.input.AllowN(time.Now(), bytes)
}

func (c *connection) Close() error {
	c.closeOnce.Do(func() {
		c.end(errGone)
		c.server.gate.remove(c)
	})
	return c.Conn.Close()
}
