package sshd

import (
	"time"

	"github.com/charmbracelet/x/ansi"
	gossh "golang.org/x/crypto/ssh"

	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/term"
)

// terminalLink is a link that a terminal goes through.
type terminalLink struct {
	*link
	terminal *terminal
}

// Carry makes a terminal a [session.Carrier].
func (t *terminal) Carry(host *presence.Peer, ticket session.Ticket) (session.Link, error) {
	l, err := t.ch.conn.server.openLink(t.ch, host)
	if err != nil {
		return nil, err
	}
	err = l.start(hostCommand{Ticket: ticket, Address: t.address, Terminal: t.capabilities, Window: t.Window()})
	if err != nil {
		return nil, l.fail(err, node.ErrOutOfReach)
	}
	if _, err := l.output.Peek(1); err != nil { // A host that refuses shows nothing.
		return nil, l.whyRefused()
	}
	return &terminalLink{link: l, terminal: t}, nil
}

// whyRefused is for a host whose session has ended without showing anything.
func (l *link) whyRefused() error {
	back := l.finish(node.ErrOutOfReach)
	if why := back.Homeward.Refusal(); why != nil {
		return why
	}
	return node.ErrOutOfReach
}

// Relay has the terminal's keys and sizes go to the host, and copies its frames back.
func (l *terminalLink) Relay() session.Return {
	l.ch.lentTo.Store(l)
	defer l.ch.lentTo.Store(nil)
	l.resize(l.terminal.Window()) // It may have changed since the ticket was written.
	pump(l.terminal, l.output)
	return l.finish(errHostLost)
}

// Quit presses Ctrl+C, and gives the host a moment to act on that.
func (l *terminalLink) Quit() {
	defer l.Drop()
	l.sendKeys([]byte{ansi.ETX})
	select {
	case <-l.closed:
	case <-time.After(hangUpTime):
	}
}

// sendKeys and resize fail only once the link has ended, which Relay reports.
func (l *terminalLink) sendKeys(keys []byte) { _, _ = l.remote.Write(keys) }

func (l *terminalLink) resize(size term.Size) {
	change := windowChange{Columns: uint32(size.Width), Rows: uint32(size.Height)}
	_, _ = l.remote.SendRequest("window-change", false, gossh.Marshal(change))
}
