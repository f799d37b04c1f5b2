package sshd

import (
	"io"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/wake"
)

// packetBytes limits the data in one SSH packet, and about fills a TCP segment. It is small because the library keeps
// two buffers as large as a connection's largest packet, for as long as the connection lasts.
const packetBytes = 1200

// terminal adapts a channel to [tui.Client], and gives its session the connection's pings.
type terminal struct {
	ch *channel
	// raw skips the library's writer, which copies each frame twice to translate line ends.
	raw          io.ReadWriter
	watchdog     watchdog
	capabilities term.Capabilities
	// address is where the visitor reaches the arcade.
	address string
}

func newTerminal(ch *channel, capabilities term.Capabilities, address string) *terminal {
	return &terminal{ch: ch, raw: ch.raw, watchdog: watchdog{conn: ch.conn}, capabilities: capabilities, address: address}
}

// Read passes the keys on, and waits for more, while the visitor is on another node.
func (t *terminal) Read(p []byte) (int, error) {
	for {
		n, err := t.raw.Read(p)
		link := t.ch.lentTo.Load()
		if link == nil || err != nil {
			return n, err
		}
		link.sendKeys(p[:n])
	}
}

func (t *terminal) Write(p []byte) (written int, err error) {
	t.watchdog.begin()
	defer t.watchdog.end()
	t.ch.conn.hasScreen.Store(true)
	defer t.ch.conn.flush() // A frame of a byte or two is as small as a decoy.
	for packet := range slices.Chunk(p, packetBytes) {
		n, err := t.raw.Write(packet)
		written += n
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

func (t *terminal) Capabilities() term.Capabilities { return t.capabilities }
func (t *terminal) Window() term.Size               { return *t.ch.window.Load() }
func (t *terminal) Resized() *wake.Waker            { return &t.ch.resized }

func (t *terminal) Line() (time.Duration, solo.Ping)  { return t.pinger().state() }
func (t *terminal) Ping(done *wake.Waker)             { t.pinger().ping(0, done) }
func (t *terminal) MeasureRoundTrip(done *wake.Waker) { t.pinger().ping(pingInterval, done) }
func (t *terminal) pinger() *pinger                   { return &t.watchdog.conn.pinger }

func (t *terminal) RoundTrip() time.Duration {
	roundTrip, _ := t.Line()
	return roundTrip
}
