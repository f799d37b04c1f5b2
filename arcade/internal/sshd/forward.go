package sshd

import (
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// anyPort is what a client who leaves the choice of a port to the server is told. Nothing listens there, or anywhere.
const anyPort = 8000

// forward is what `ssh -R` asks for (RFC 4254, section 7.1). All that it ever does is to name the channels that a bot's
// session opens to the client.
type forward struct {
	Address string
	Port    uint32
}

// forwardedChannel opens a channel through a forward (RFC 4254, section 7.2). It must name an origin, though no
// connection has come from one.
type forwardedChannel struct {
	Address       string
	Port          uint32
	OriginAddress string
	OriginPort    uint32
}

// forwardSlot holds a connection's one forward, which is for the first bot that uses it.
//
// Several ssh commands can share a connection, and nothing says which of them asked for a forward. With two, a bot
// could be played by the wrong program. An ssh whose forward is refused makes a connection of its own.
type forwardSlot struct {
	mu sync.Mutex
	// forward is zero while there is none, and bot is empty until one has used it.
	forward forward
	bot     string
}

func (s *forwardSlot) fill(asked forward) (wasEmpty bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.forward != (forward{}) {
		return false
	}
	s.forward = asked
	return true
}

func (s *forwardSlot) cancel(asked forward) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.forward == asked {
		s.forward = forward{}
		s.bot = ""
	}
}

// claim returns nil if there is no forward, or it is another bot's.
func (s *forwardSlot) claim(bot string) *forward {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.forward != (forward{}) && s.bot == "" {
		s.bot = bot
	}
	if !strings.EqualFold(s.bot, bot) {
		return nil
	}
	return new(s.forward)
}

func acceptForward(ctx ssh.Context, _ *ssh.Server, request *gossh.Request) (accepted bool, reply []byte) {
	var asked forward
	if gossh.Unmarshal(request.Payload, &asked) != nil || len(asked.Address) > maxHostName {
		return false, nil
	}
	if asked.Port == 0 {
		asked.Port = anyPort
		reply = gossh.Marshal(struct{ Port uint32 }{anyPort})
	}
	if !connectionOf(ctx).forward.fill(asked) {
		return false, nil
	}
	return true, reply
}

func cancelForward(ctx ssh.Context, _ *ssh.Server, request *gossh.Request) (accepted bool, reply []byte) {
	var asked forward
	if gossh.Unmarshal(request.Payload, &asked) != nil {
		return false, nil
	}
	connectionOf(ctx).forward.cancel(asked)
	return true, nil
}

// dialForward opens a channel to the port behind a forward. A channel counts against the connection until the client
// has closed it too, since each can hold a window's worth of data.
func (c *connection) dialForward(to forward) (net.Conn, error) {
	if c.forwarded.Add(1) > maxForwardedChannels {
		c.forwarded.Add(-1)
		return nil, fmt.Errorf("%d earlier connections through the forward are still open", maxForwardedChannels)
	}
	opening := forwardedChannel{Address: to.Address, Port: to.Port, OriginAddress: "127.0.0.1", OriginPort: to.Port}
	channel, requests, err := c.secured.Load().OpenChannel("forwarded-tcpip", gossh.Marshal(opening))
	if err != nil {
		c.forwarded.Add(-1)
		return nil, err
	}
	go func() {
		defer c.forwarded.Add(-1)
		gossh.DiscardRequests(requests)
	}()
	return piped(channel), nil
}

func explainRejection(err error) error {
	if rejection, ok := errors.AsType[*gossh.OpenChannelError](err); ok {
		return fmt.Errorf("your ssh cannot connect to the server (%s)", rejection.Message)
	}
	return err
}

// causeOfRejection is in the client's own words, if it was the client that refused.
func causeOfRejection(err error) string {
	if rejection, ok := errors.AsType[*gossh.OpenChannelError](err); ok {
		return rejection.Message
	}
	return err.Error()
}

// piped puts a pipe before a channel. Closing a pipe ends any wait on it, which a channel cannot promise.
func piped(channel gossh.Channel) net.Conn {
	near, far := net.Pipe()
	join(channel, far)
	return near
}

// join copies both ways in the background. Each side hears of the other's end or failure by being closed.
func join(a, b io.ReadWriteCloser) {
	relay := func(to io.WriteCloser, from io.Reader) {
		defer to.Close()
		pump(to, from)
	}
	go relay(a, b)
	go relay(b, a)
}
