package sshd

import (
	"cmp"
	"context"
	"net"
	"sync"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"arcade.example/snake/arcade/internal/bot"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/arcade/internal/wording"
)

// runBot gives a session over to the bot of that name, on the node that has the bots. address is where the client
// reaches this node.
func (s *Server) runBot(ch *channel, actor identity.Actor, name, address string) error {
	host, err := s.Node.HostOf(ch.life, s.Node.Roster.LocateLadder())
	if err != nil {
		return err
	}
	to := ch.conn.forward.claim(name)
	client := s.botClient(ch, to, address)
	if host == nil {
		return bot.Run(ch.life, s.Node, presence.Arrival{Actor: actor}, name, client)
	}
	l, err := s.openLink(ch, host)
	if err != nil {
		return err
	}
	ticket := session.Ticket{
		Arrival: presence.Arrival{Actor: actor, Home: s.Node.ID()},
		Errand:  presence.Errand{Goal: presence.ToLadder, Name: name},
	}
	why := l.relayBot(hostCommand{Ticket: ticket, Address: address}, client, to)
	return cmp.Or(context.Cause(ch.life), why)
}

// relayBot passes a bot's streams and its forward through, and returns why its session has ended.
func (l *link) relayBot(command hostCommand, client bot.Client, to *forward) error {
	if to != nil {
		if _, _, err := l.conn.SendRequest("tcpip-forward", true, gossh.Marshal(to)); err != nil {
			return l.fail(err, node.ErrOutOfReach)
		}
		go l.relayForward(*to)
	}
	if err := l.start(command); err != nil {
		return l.fail(err, node.ErrOutOfReach)
	}
	go func() {
		pump(l.remote, client.In)
		_ = l.remote.CloseWrite() // It fails only once the link has ended.
	}()
	var outputs sync.WaitGroup
	outputs.Go(func() { pump(client.Out, l.output) })
	outputs.Go(func() { pump(client.Log, l.remote.Stderr()) })
	outputs.Wait()
	return l.finish(errHostLost).Homeward.Refusal()
}

// relayForward leads each channel that the host opens on to the client's forward.
func (l *link) relayForward(to forward) {
	for offer := range l.forwarded {
		program, err := l.ch.conn.dialForward(to)
		if err != nil {
			_ = offer.Reject(gossh.ConnectionFailed, causeOfRejection(err)) // It fails only once the link has ended.
			continue
		}
		channel, requests, err := offer.Accept()
		if err != nil {
			_ = program.Close()
			continue
		}
		go gossh.DiscardRequests(requests)
		join(channel, program)
	}
}

// botClient is the way to the program on a session, which is through a forward unless that is nil.
func (s *Server) botClient(ch *channel, to *forward, address string) bot.Client {
	conn := ch.conn
	client := bot.Client{
		In: ch.raw,
		// Each has a watchdog of its own, as both may be waiting at once.
		Out:     timedWriter{ch.raw, &watchdog{conn: conn}},
		Log:     timedWriter{ch.raw.Stderr(), &watchdog{conn: conn}},
		SSH:     wording.Destination(address),
		Web:     s.Website.Public,
		OnPanic: func(cause any) { s.panicked(ch, cause) },
	}
	if to != nil {
		client.Forward = func() (net.Conn, error) {
			program, err := conn.dialForward(*to)
			return program, explainRejection(err)
		}
	}
	conn.botInput.CompareAndSwap(nil, rate.NewLimiter(botBytesPerSecond, inputBurstBytes))
	go conn.pingUntil(ch.life)
	return client
}

// pingUntil drops a client that has frozen, or whose laptop has gone to sleep.
func (c *connection) pingUntil(ctx context.Context) {
	for ctx.Err() == nil {
		c.pinger.ping(0, nil)
		wake.Sleep(ctx, pingInterval)
	}
}
