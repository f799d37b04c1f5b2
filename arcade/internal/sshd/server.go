// Package sshd is the SSH side: who a client is, its limits, where its
// command goes, and how it all stops.
package sshd

import (
	"context"
	"errors"
	"net"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"
	"golang.org/x/time/rate"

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
	// WebURL is the website's public address, if it has one.
	WebURL string

	MaxSessions, MaxPerAddress int
	// ConnectRate is for each address, a minute.
	ConnectRate int
	IdleTimeout time.Duration
}

// Server serves the arcade over SSH.
type Server struct {
	Options
	ssh                *ssh.Server
	gate               *gate
	clock              *tui.Clock
	turnstile          *turnstile
	connects, commands *throttle.PerAddress
	// spareHandshakes are those that a node still makes while it is overloaded.
	spareHandshakes *rate.Limiter
	// life ends every session when it ends.
	life context.Context
	end  context.CancelCauseFunc
}

// New returns a server that is ready to serve.
func New(options Options) (*Server, error) {
	s := &Server{Options: options, gate: newGate(options), connects: throttle.New(options.ConnectRate, time.Minute)}
	s.clock, s.turnstile = tui.NewClock(), newTurnstile(&options.Metrics.Pace)
	s.spareHandshakes = rate.NewLimiter(overloadHandshakes, overloadHandshakes)
	if options.MaxPerAddress != 0 {
		s.commands = throttle.New(commandBurst, commandBurst/commandsPerSecond*time.Second)
	}
	s.life, s.end = context.WithCancelCause(context.Background())
	var err error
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
	return s, nil
}

// Serve accepts connections until the listener is closed.
func (s *Server) Serve(listener net.Listener) error {
	if err := s.ssh.Serve(listener); !errors.Is(err, net.ErrClosed) && !errors.Is(err, ssh.ErrServerClosed) {
		return err
	}
	return nil
}

// Drain tells players that the server is stopping, and lets games go on until
// ctx ends. When it returns, every run has been handed to the service.
func (s *Server) Drain(ctx context.Context) {
	s.gate.close()
	s.Node.Roster.AnnounceClosing()
	s.gate.waitUntil(ctx, func(g *gate) bool { return g.sessions == 0 })
	s.end(session.ErrClosing)

	// Clients hang up once they have read their last words, and closing first could cut those off.
	lastWords, cancel := context.WithTimeout(context.WithoutCancel(ctx), farewellTime)
	defer cancel()
	s.gate.waitUntil(lastWords, func(g *gate) bool { return g.sessions == 0 })
	hangUp, cancel := context.WithTimeout(lastWords, hangUpTime)
	defer cancel()
	s.gate.waitUntil(hangUp, func(g *gate) bool { return len(g.connections) == 0 })
	s.gate.closeAll()
	s.gate.waitUntil(context.WithoutCancel(ctx), func(g *gate) bool { return g.sessions == 0 })
}

// panicked makes a panic the end of one session and no more.
func (s *Server) panicked(ch *channel, cause any) {
	s.Node.ReportPanic(cause)
	ch.end(errPanic)
}

var errPanic = refusal.New(refusal.Internal, "something went wrong on our side, and has been logged").
	WithAdvice("please connect again")
