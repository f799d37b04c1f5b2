package sshd

import (
	"cmp"
	"context"
	"time"

	"charm.land/ssh"

	"arcade.example/snake/arcade/internal/cli"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/games"
	"arcade.example/snake/arcade/internal/ui/home"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/wording"
)

// serveSession stays on the stack for a whole visit, so it and what it calls keep their frames small.
// With more than 3 KB in use, the runtime would never shrink that stack from 16 KB to 8.
func (s *Server) serveSession(session ssh.Session) {
	ch := session.Context().(*channel) // serveChannel always passes a *channel.
	if s.isNodeKey(session.PublicKey()) {
		s.serveCarried(session, ch)
		return
	}
	client, env, screens := s.prepare(session, ch)
	status := cli.ExitFailed
	if err := s.admit(session, ch, env.Actor); err != nil {
		cli.PrintError(env.Err, env.Explain(err))
	} else {
		defer s.gate.leave(ch.conn, ch.conn.address)
		status = s.run(ch, env, session.RawCommand(), screens)
	}
	client.watchdog.begin()
	defer client.watchdog.end()
	_ = session.Exit(status) // Exit fails only if the client has gone.
	ch.conn.flush()          // The packet that closes a channel is as small as a decoy.
}

// prepare returns what a session's command runs against.
func (s *Server) prepare(sshSession ssh.Session, ch *channel) (*terminal, *cli.Env, *home.Terminal) {
	// A certificate that has expired since the handshake now makes no member, which admit sees.
	actor, _ := s.Node.Access.Present(identity.Actor{
		Key:       Fingerprint(sshSession.PublicKey()),
		Address:   ch.conn.address,
		Untouched: untouched(ch.conn.secured.Load()),
		Since:     time.Now(),
	}, sshSession.PublicKey())
	pty, _, hasTerminal := sshSession.Pty()
	ch.window.CompareAndSwap(nil, &term.Size{Width: pty.Window.Width, Height: pty.Window.Height})
	// When the server ends a session, its calls fail as cancelled. The user is told why it was ended instead.
	explain := func(err error) string {
		_, refused := refusal.In(err)
		if cause := context.Cause(ch.life); cause != nil && !refused {
			err = cause
		}
		return s.Node.Explain(err)
	}
	capabilities := term.Detect(pty.Term, sshSession.Environ())
	address := cmp.Or(s.Advertise, sshSession.LocalAddr().String())
	client := newTerminal(ch, capabilities, address)
	env := &cli.Env{
		Out: timedWriter{sshSession, &client.watchdog}, Err: timedWriter{sshSession.Stderr(), &client.watchdog}, Actor: actor,
		Terminal: hasTerminal && !capabilities.Dumb, DumbTerminal: capabilities.Dumb,
		Node: func(context.Context) (*node.Node, error) { return s.Node, nil }, Explain: explain,
		Website: s.Website.URL(address),
		RunBot:  func(name string) error { return s.runBot(ch, actor, name, address) },
	}
	return client, env, s.screensFor(client, session.Ticket{Arrival: presence.Arrival{Actor: actor}})
}

func (s *Server) screensFor(client *terminal, ticket session.Ticket) *home.Terminal {
	ch, from := client.ch, ticket.Actor.Address
	return &home.Terminal{
		Context: ch.life, Pinger: client, Carrier: client, Node: s.Node, Ticket: ticket,
		Destination: games.Destination{SSH: wording.Destination(client.address), Web: s.Website.Public},
		Options: tui.Options{
			Client: client, Clock: s.clock, Metrics: s.Metrics,
			IdleTimeout: s.IdleTimeout, HasRoom: func() bool { return s.gate.hasRoom(from) },
			Explain: s.Node.Explain, OnPanic: func(cause any) { s.panicked(ch, cause) },
		},
	}
}

// run keeps a panic in one session from ending the server.
func (s *Server) run(ch *channel, env *cli.Env, line string, screens cli.Screens) (status int) {
	defer func() {
		if cause := recover(); cause != nil {
			s.panicked(ch, cause)
			status = cli.ExitFailed
			cli.PrintError(env.Err, errPanic.Error())
		}
	}()
	return cli.Remote(ch.life, env, line, screens)
}

// admit applies the limits. If it returns nil, the session counts against them until the caller calls gate.leave.
func (s *Server) admit(session ssh.Session, ch *channel, actor identity.Actor) error {
	switch {
	case len(session.RawCommand()) > maxCommandBytes:
		s.Metrics.Refused(metrics.CommandSize)
		return refusal.New(refusal.Invalid, "the command is too long: the limit is %d bytes", maxCommandBytes)
	case !ch.environmentFits():
		s.Metrics.Refused(metrics.Environment)
		return refusal.New(refusal.Invalid,
			"your client sent too much environment: the limit is %d variables and %d bytes. "+
				"Check SendEnv in its settings", maxVariables, maxEnvironmentBytes)
	}
	return s.admitActor(ch, actor, cli.OpenToAll(session.RawCommand()))
}

// admitActor applies the limits that go by who someone is, and where from. If evenIfBlocked is set, no block does.
func (s *Server) admitActor(ch *channel, actor identity.Actor, evenIfBlocked bool) error {
	admin := s.Node.Access.IsAdmin(actor)
	switch {
	case !admin && !s.commands.Allow(actor.Address):
		s.Metrics.Refused(metrics.CommandRate)
		return refusal.New(refusal.TooMany,
			"too many commands from your address: the limit is %d a second", commandsPerSecond)
	case !s.Node.Access.MayStay(actor):
		s.Metrics.Refused(metrics.NotMember)
		return s.Node.Access.KeptOut(whyKeptOut(ch.conn, actor))
	case !admin && s.handshakes.turnsAway(ch.conn):
		s.Metrics.Refused(metrics.Overload)
		return errFull
	}
	if !evenIfBlocked {
		if err := s.Node.Access.CheckAddress(ch.life, actor); err != nil {
			return err
		}
	}
	return s.gate.admit(ch.conn, actor.Address, admin)
}
