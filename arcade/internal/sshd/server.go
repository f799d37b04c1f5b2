// Package sshd is the arcade's SSH server. It identifies clients, applies the limits on connections and sessions, hands
// each session's command to package cli, and drains the sessions at shutdown.
package sshd

import (
	"context"
	"errors"
	"net"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"

	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/throttle"
	"arcade.example/snake/arcade/internal/ui/tui"
)

// Options are a server's parts and limits. A limit of 0 means none.
type Options struct {
	Node       *node.Node
	Metrics    *metrics.Metrics
	HostKeyPEM []byte
	// Advertise is the host and port that reach this node. If empty, it is the address that each client connected to.
	Advertise string
	Website   Website
	// Dial connects to another node.
	Dial func(ctx context.Context, address string) (net.Conn, error)

	MaxSessions, MaxPerAddress int
	// ConnectRate is the most connections a minute from one address.
	ConnectRate int
	IdleTimeout time.Duration
}

// Server serves the arcade over SSH.
type Server struct {
	Options
	ssh                *ssh.Server
	nodeKey            gossh.Signer
	gate               *gate
	clock              *tui.Clock
	handshakes         *handshakeQueue
	connects, commands *throttle.PerAddress
	// life is the parent of every connection's context, so end ends every session.
	life context.Context
	end  context.CancelCauseFunc
}

// New returns a server that is ready to serve.
func New(options Options) (*Server, error) {
	s := &Server{
		Options:  options,
		gate:     newGate(options),
		clock:    tui.NewClock(),
		connects: throttle.New(options.ConnectRate, time.Minute),
	}
	s.handshakes = newHandshakeQueue(&options.Metrics.Pace, s.gate.openSessions)
	if options.MaxPerAddress != 0 {
		s.commands = throttle.New(commandBurst, commandBurst/commandsPerSecond*time.Second)
	}
	s.life, s.end = context.WithCancelCause(context.Background())
	var err error
	if s.nodeKey, err = nodeKeyOf(options.Node.Access); err != nil {
		return nil, err
	}
	s.ssh, err = wish.NewServer(
		wish.WithHostKeyPEM(options.HostKeyPEM),
		wish.WithVersion("arcade"),
		wish.WithPublicKeyAuth(s.acceptKey),
		wish.WithKeyboardInteractiveAuth(acceptGuest),
		wish.WithMiddleware(func(ssh.Handler) ssh.Handler { return s.serveSession }),
		ssh.EmulatePty(),
		ssh.WrapConn(s.accept),
	)
	if err != nil {
		return nil, err
	}
	s.ssh.HandshakeTimeout = handshakeTimeout
	s.ssh.ServerConfigCallback = secureAlgorithms
	s.ssh.ChannelHandlers = map[string]ssh.ChannelHandler{"session": s.serveChannel}
	s.ssh.RequestHandlers = map[string]ssh.RequestHandler{
		"tcpip-forward":        acceptForward,
		"cancel-tcpip-forward": cancelForward,
	}
	return s, nil
}

// Serve accepts connections until the listener is closed.
func (s *Server) Serve(listener net.Listener) error {
	err := s.ssh.Serve(listener)
	if errors.Is(err, net.ErrClosed) || errors.Is(err, ssh.ErrServerClosed) {
		return nil
	}
	return err
}

// Drain tells players that the server is stopping, and lets games go on until ctx ends. When it returns, every session
// has ended and queued its run with the saver.
func (s *Server) Drain(ctx context.Context) {
	s.gate.close()
	s.Node.Roster.AnnounceClosing()
	s.gate.waitForSessionsToEnd(ctx)
	s.end(session.ErrClosing)

	// Clients hang up once they have read a session's last lines. Closing first could cut those off.
	ctx = context.WithoutCancel(ctx)
	lastOutput, cancel := context.WithTimeout(ctx, lastOutputTime)
	defer cancel()
	s.gate.waitForSessionsToEnd(lastOutput)
	hangUp, cancel := context.WithTimeout(lastOutput, hangUpTime)
	defer cancel()
	s.gate.waitForConnectionsToEnd(hangUp)

	s.gate.closeAll()
	s.gate.waitForSessionsToEnd(ctx)
}

// panicked reports a panic, and ends only the session that it happened in.
func (s *Server) panicked(ch *channel, cause any) {
	s.Node.ReportPanic(cause)
	ch.end(errPanic)
}

var errPanic = refusal.New(refusal.Internal, "something went wrong on our side, and has been logged").
	WithAdvice("please connect again")
