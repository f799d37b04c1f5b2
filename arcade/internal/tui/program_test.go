package tui

import (
	"crypto/ed25519"
	"io"
	"net"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// sshChannel is the server's end of a real connection, as most of a tick's stack is in its write.
func sshChannel(b *testing.B) io.Writer {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	go func() {
		config := &gossh.ClientConfig{HostKeyCallback: gossh.InsecureIgnoreHostKey()}
		channel, _, err := must(gossh.Dial("tcp", listener.Addr().String(), config)).OpenChannel("session", nil)
		if err == nil {
			_, _ = io.Copy(io.Discard, channel)
		}
	}()
	conn, config := must(listener.Accept()), &gossh.ServerConfig{NoClientAuth: true}
	b.Cleanup(func() { _ = conn.Close() })
	config.AddHostKey(must(gossh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))))
	_, offers, _, err := gossh.NewServerConn(conn, config)
	if err != nil {
		b.Fatal(err)
	}
	channel, _, err := (<-offers).Accept()
	return must(channel, err)
}

// blinker changes one cell at each step.
type blinker struct {
	Page
	steps int
}

func (*blinker) Key(term.Key) {}
func (*blinker) Draw()        {}

func (s *blinker) Retouch() bool {
	s.steps++
	s.Set(0, 0, rune('0'+s.steps%2), term.Style{})
	return true
}

// growStack is worth keeping for as long as "grown" is the faster.
func BenchmarkAlarm(b *testing.B) {
	for name, onAlarm := range map[string]func(*Program){"grown": (*Program).onAlarm, "ungrown": (*Program).tick} {
		b.Run(name, func(b *testing.B) {
			look := term.Look{Palette: theme.All()[0].Palette(term.Colors256)}
			p := &Program{backstage: Page{}, display: term.NewDisplay(sshChannel(b), term.Size{}, look, nil)}
			p.Painter = &p.display.Painter
			p.Push(&blinker{Page: Page{&p.UI}})
			done := make(chan struct{})
			for b.Loop() {
				time.AfterFunc(0, func() {
					onAlarm(p)
					done <- struct{}{}
				})
				<-done
			}
		})
	}
}
