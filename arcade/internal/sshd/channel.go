package sshd

import (
	"context"

	"fmt"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/wake"
)

// channel is one session's SSH channel. It stands between the client and the library, whose session has no context of
// its own, keeps any amount of environment, and blocks for good on a resize that nobody reads.
type channel struct {
	// Context is the connection's. Embedding it lets the channel be passed to the library as the session's context,
	// which is how serveSession finds the channel.
	ssh.Context
	conn *connection
	raw  gossh.Channel
	// life ends with the session, and its cause says why.
	life context.Context
	end  context.CancelCauseFunc

	window  atomic.Pointer[term.Size]
	resized wake.Waker
	// lentTo is nil unless the terminal is lent to another node.
	lentTo atomic.Pointer[terminalLink]
	// variables and environmentBytes count the client's environment. They are fixed once the session has started.
	variables, environmentBytes int
}

// accepted hands the library a channel that is already open.
type accepted struct {
	gossh.NewChannel
	raw      gossh.Channel
	requests chan *gossh.Request
}

func (a accepted) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	return a.raw, a.requests, nil
}

func (s *Server) serveChannel(server *ssh.Server, sshConn *gossh.ServerConn, offer gossh.NewChannel, ctx ssh.Context) {
	conn := connectionOf(ctx)
	conn.secured.Store(sshConn)
	if conn.channels.Add(1) > maxChannels {
		s.Metrics.Refused(metrics.Channels)
		why := fmt.Sprintf("one connection may have %d sessions at a time", maxChannels)
		_ = offer.Reject(gossh.ResourceShortage, why) // It fails only if the client has gone.
		conn.channels.Add(-1)
		return
	}
	raw, requests, err := offer.Accept()
	if err != nil {
		conn.channels.Add(-1)
		return
	}
	ch := &channel{Context: ctx, conn: conn, raw: raw}
	ch.life, ch.end = context.WithCancelCause(conn.life)
	// No real client writes to a session's standard error. Unread data would pile up, so a client that does is dropped.
	go func() {
		if n, _ := raw.Stderr().Read(make([]byte, 1)); n > 0 {
			_ = conn.Close()
		}
	}()

	setup := make(chan *gossh.Request)
	go ssh.DefaultSessionHandler(server, sshConn, accepted{offer, raw, setup}, ch)
	ch.setUp(requests, setup)
	go ch.serve(requests) // This lasts as long as the session, and a new goroutine needs half the stack of this one.
}

// serve answers requests until the channel closes.
func (ch *channel) serve(requests <-chan *gossh.Request) {
	defer ch.conn.channels.Add(-1)
	defer ch.end(errGone)
	for request := range requests {
		ch.answer(request)
	}
}

// setUp passes requests on to the library, up to the one that starts the session.
func (ch *channel) setUp(requests <-chan *gossh.Request, library chan<- *gossh.Request) {
	defer close(library)
	timeout := time.AfterFunc(channelTimeout, func() { _ = ch.conn.Close() })
	defer timeout.Stop()
	for request := range requests {
		switch request.Type {
		case "shell", "exec":
			library <- request
			return
		case "pty-req":
			library <- request
		case "env":
			ch.variables++
			ch.environmentBytes += len(request.Payload)
			if ch.environmentFits() {
				library <- request
			} else {
				_ = request.Reply(false, nil)
			}
		default:
			ch.answer(request)
		}
	}
}

func (ch *channel) environmentFits() bool {
	return ch.variables <= maxVariables && ch.environmentBytes <= maxEnvironmentBytes
}

// windowChange is the request of RFC 4254, section 6.7.
type windowChange struct{ Columns, Rows, Width, Height uint32 }

// answer takes the size from a window-change request, and declines any other request.
func (ch *channel) answer(request *gossh.Request) {
	var change windowChange
	isResize := request.Type == "window-change" && gossh.Unmarshal(request.Payload, &change) == nil
	if isResize {
		ch.resize(term.Size{Width: int(change.Columns), Height: int(change.Rows)})
	}
	_ = request.Reply(isResize, nil)
}

func (ch *channel) resize(size term.Size) {
	ch.window.Store(&size)
	ch.resized.Wake()
	if link := ch.lentTo.Load(); link != nil {
		link.resize(size)
	}
}
