package server

import (
	"io"
	"time"

	"arcade.example/snake/arcade/internal/play"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/wake"
)

// terminal is a channel as the screens see it.
type terminal struct {
	ch *channel
	// raw skips the library's writer, which copies each frame twice to translate line ends.
	raw       io.ReadWriter
	watchdog  watchdog
	abilities term.Abilities
}

func (t *terminal) Read(p []byte) (int, error)  { return t.raw.Read(p) }
func (t *terminal) Write(p []byte) (int, error) { return timedWriter{t.raw, &t.watchdog}.Write(p) }
func (t *terminal) Abilities() term.Abilities   { return t.abilities }
func (t *terminal) Window() term.Size           { return *t.ch.window.Load() }
func (t *terminal) Resized() <-chan struct{}    { return t.ch.resized }

func (t *terminal) Line() (time.Duration, play.Ping)  { return t.pinger().state() }
func (t *terminal) Ping(done wake.Signal)             { t.pinger().ping(0, done) }
func (t *terminal) MeasureRoundTrip(done wake.Signal) { t.pinger().ping(pingInterval, done) }
func (t *terminal) pinger() *pinger                   { return &t.watchdog.conn.pinger }

func (t *terminal) RoundTrip() time.Duration {
	roundTrip, _ := t.Line()
	return roundTrip
}
