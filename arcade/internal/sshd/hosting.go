package sshd

import (
	"crypto/ed25519"
	"encoding/json"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"arcade.example/snake/arcade/internal/bot"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/session"
)

// nodeKeyOf returns the key with which the nodes of an arcade prove themselves to each other.
func nodeKeyOf(guard *access.Guard) (gossh.Signer, error) {
	return gossh.NewSignerFromKey(ed25519.NewKeyFromSeed(guard.Derive("node key", "")[:ed25519.SeedSize]))
}

func (s *Server) isNodeKey(key ssh.PublicKey) bool { return ssh.KeysEqual(key, s.nodeKey.PublicKey()) }

// acceptNode takes only a node that asks for this one by its ID. So an address that leads to the wrong node fails, and
// a backup, which has the secret, opens no server that has started since. One that is alone expects no node at all.
func (s *Server) acceptNode(ctx ssh.Context) bool {
	return ctx.User() == string(s.Node.ID()) && s.Node.HasCompany()
}

// serveCarried serves the session of a visitor whom another node has carried here.
func (s *Server) serveCarried(carried ssh.Session, ch *channel) {
	defer ch.conn.flush() // The packet that closes a channel is as small as a decoy.
	defer carried.Close()
	defer func() {
		if cause := recover(); cause != nil {
			s.panicked(ch, cause)
		}
	}()
	s.connects.Refund(ch.conn.address) // That is the node's, and the connection counts against the visitor's.
	var command hostCommand
	if json.Unmarshal([]byte(carried.RawCommand()), &command) != nil {
		return
	}
	var back session.Return
	if err := s.admitCarried(ch, command); err != nil {
		back.Homeward.Why = s.Node.Refusal(err)
	} else {
		defer s.gate.leave(ch.conn, command.Ticket.Actor.Address)
		back = s.host(ch, command)
	}
	payload, _ := json.Marshal(back) // It holds only plain values.
	// If this fails, their node has gone.
	_, _ = ch.raw.SendRequest(returnRequest, false, payload)
}

// admitCarried applies the limits that the visitor would have met, had they connected to this node.
func (s *Server) admitCarried(ch *channel, command hostCommand) error {
	actor := command.Ticket.Actor
	if !s.connects.Allow(actor.Address) {
		s.Metrics.Refused(metrics.ConnectRate)
		return errConnectRate
	}
	const evenIfBlocked = false // No errand is among the commands that are open to all.
	return s.admitActor(ch, actor, evenIfBlocked)
}

func (s *Server) host(ch *channel, command hostCommand) session.Return {
	if errand := command.Ticket.Errand; errand.Goal == presence.ToLadder {
		client := s.botClient(ch, ch.conn.forward.claim(errand.Name), command.Address)
		why := bot.Run(ch.life, s.Node, command.Ticket.Arrival, errand.Name, client)
		return session.Return{Homeward: session.Homeward{Why: s.Node.Refusal(why)}}
	}
	ch.window.CompareAndSwap(nil, &command.Window)
	screens := s.screensFor(newTerminal(ch, command.Terminal, command.Address), command.Ticket)
	screens.Borrowed = true
	return screens.Host()
}
