package sshd

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/wake"
)

// returnRequest is the channel request in which a host says how a stay has ended.
const returnRequest = "return@arcade"

var (
	errHostLost = refusal.New(refusal.Unavailable, "the server that your game was on has stopped answering").
			WithAdvice("try again in a moment")
	errNoAddress = errors.New("it has no address")
	errSilent    = errors.New("it does not answer")
	errWrongKey  = errors.New("another host key answers")
	errNoReturn  = errors.New("it has closed the connection")
)

// hostCommand is what a node asks a host to run for a visitor. It is sent as JSON, in place of a command line.
type hostCommand struct {
	Ticket session.Ticket
	// Address is where the visitor reaches their own node, so that they invite others as they would there.
	Address  string
	Terminal term.Capabilities
	Window   term.Size
}

// link is an SSH connection to another node, which carries one visitor's session there.
type link struct {
	ch   *channel
	host *presence.Peer
	// life ends with the link, and its cause says why.
	life context.Context
	end  context.CancelCauseFunc

	conn gossh.Conn
	// forwarded are the channels that the host opens to a bot.
	forwarded <-chan gossh.NewChannel
	remote    gossh.Channel
	output    *bufio.Reader
	// back is set, if the host has sent it, before closed is closed.
	back   *session.Return
	closed chan struct{}
}

// openLink connects to another node. The link ends with the visitor's session, or when the host falls silent.
func (s *Server) openLink(ch *channel, host *presence.Peer) (*link, error) {
	l := &link{ch: ch, host: host, closed: make(chan struct{})}
	l.life, l.end = context.WithCancelCause(ch.life)
	silence := time.AfterFunc(hostTimeout, func() { l.end(errSilent) })
	context.AfterFunc(l.life, func() { silence.Stop() })
	if err := l.connect(s); err != nil {
		return nil, l.fail(err, node.ErrOutOfReach)
	}
	go l.keepAlive(silence)
	return l, nil
}

// keepAlive puts the timer back each time that the host answers.
func (l *link) keepAlive(silence *time.Timer) {
	for wake.Sleep(l.life, hostPingInterval) {
		if _, _, err := l.conn.SendRequest(keepalive, true, nil); err != nil {
			return
		}
		silence.Reset(hostTimeout)
	}
}

func (l *link) connect(s *Server) error {
	if l.host.Address == "" {
		return errNoAddress
	}
	raw, err := s.Dial(l.life, withPort(l.host.Address))
	if err != nil {
		return err
	}
	context.AfterFunc(l.life, func() { _ = raw.Close() })
	var requests <-chan *gossh.Request
	l.conn, l.forwarded, requests, err = gossh.NewClientConn(raw, l.host.Address, &gossh.ClientConfig{
		User:            string(l.host.ID),
		Auth:            []gossh.AuthMethod{gossh.PublicKeys(s.nodeKey)},
		HostKeyCallback: l.checkHostKey,
	})
	if err != nil {
		return err
	}
	go l.relayKeepalives(requests)
	return nil
}

func withPort(address string) string {
	if _, _, err := net.SplitHostPort(address); err != nil {
		return address + ":22"
	}
	return address
}

func (l *link) checkHostKey(_ string, _ net.Addr, key gossh.PublicKey) error {
	if Fingerprint(key) != l.host.HostKey {
		return errWrongKey
	}
	return nil
}

// relayKeepalives answers each only when the real client has, so that the host measures the whole way.
func (l *link) relayKeepalives(requests <-chan *gossh.Request) {
	for request := range requests {
		if l.ch.conn.pinger.pingAndWait(l.life) {
			_ = request.Reply(false, nil) // It fails only once the link is closed.
		}
	}
}

// start begins the visitor's session on the host.
func (l *link) start(command hostCommand) error {
	encoded, err := json.Marshal(command)
	if err != nil {
		return err
	}
	remote, requests, err := l.conn.OpenChannel("session", nil)
	if err != nil {
		return err
	}
	l.remote = remote
	l.output = bufio.NewReader(remote)
	go func() {
		defer close(l.closed)
		for request := range requests {
			var back session.Return
			if request.Type == returnRequest && json.Unmarshal(request.Payload, &back) == nil {
				l.back = &back
			}
		}
	}()
	_, err = remote.SendRequest("exec", false, gossh.Marshal(struct{ Command []byte }{encoded}))
	return err
}

// finish waits for the host's session to end, and ends the link. lost is why, if the host has not said.
func (l *link) finish(lost refusal.Error) session.Return {
	<-l.closed
	if l.back == nil {
		return session.Return{Homeward: session.Homeward{Why: l.fail(errNoReturn, lost)}}
	}
	l.Drop()
	return *l.back
}

// fail ends the link, and logs the cause unless that is on the visitor's side. It returns what they are told.
func (l *link) fail(cause error, told refusal.Error) refusal.Error {
	if ended := context.Cause(l.life); ended == nil || errors.Is(ended, errSilent) {
		l.ch.conn.server.Node.ReportOutOfReach(l.host, cmp.Or(ended, cause))
	}
	l.Drop()
	return told
}

// Drop ends the link at once.
func (l *link) Drop() { l.end(nil) }

// pump copies until either side fails, which the end of the link or of the session then explains.
func pump(to io.Writer, from io.Reader) {
	_, _ = io.CopyBuffer(to, from, make([]byte, relayBytes))
}
