package main

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"
)

const (
	connectTimeout = 60 * time.Second
	colourTerminal = "xterm-256color"
)

// tally is what players saw while it was being measured.
type tally struct {
	frames, bytes, wireBytes int
	lateness, keyToScreen    []time.Duration
}

// player is one SSH connection with a key of its own.
type player struct {
	// Conn is nil for a real client, whose bytes on the wire go uncounted.
	net.Conn
	keys           io.Writer
	screen, stderr io.Reader
	measuring      *atomic.Bool
	dropped        atomic.Bool

	mu sync.Mutex
	tally
	lastFrame, keySent time.Time
	// due is when the next frame is expected, and recent is the lateness of the last few.
	due    time.Time
	recent []time.Duration
	// scheduled is set once ten frames have fixed the schedule. stalled means that the last was over half a tick late.
	scheduled, stalled bool
	// worst is the greatest lateness since the schedule was fixed, whether or not it was being measured.
	worst time.Duration
}

// Read counts the bytes on the wire.
func (p *player) Read(b []byte) (int, error) {
	n, err := p.Conn.Read(b)
	if p.measuring.Load() {
		p.mu.Lock()
		p.wireBytes += n
		p.mu.Unlock()
	}
	return n, err
}

// connect returns once the first screen has begun to arrive.
func connect(ctx context.Context, address, command, term string, measuring *atomic.Bool) (*player, error) {
	conn, err := dial(ctx, address)
	if err != nil {
		return nil, err
	}
	p := &player{Conn: conn, measuring: measuring}
	_ = conn.SetDeadline(time.Now().Add(connectTimeout))
	err = p.openSession(address, command, term)
	if err == nil {
		_, err = p.screen.Read(make([]byte, 1))
	}
	if errors.Is(err, io.EOF) && p.stderr != nil {
		message, _ := io.ReadAll(p.stderr)
		err = fmt.Errorf("the server said %q", message)
	}
	if err != nil {
		_ = conn.Close()
	}
	_ = conn.SetDeadline(time.Time{})
	return p, err
}

func newKey() ssh.Signer {
	_, private, _ := ed25519.GenerateKey(nil) // the system's randomness never fails
	signer, _ := ssh.NewSignerFromKey(private)
	return signer
}

// dial returns a connection that ends with ctx.
func dial(ctx context.Context, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err == nil {
		context.AfterFunc(ctx, func() { _ = conn.Close() })
	}
	return conn, err
}

// logIn uses a new key.
func logIn(conn net.Conn, address string) (*ssh.Client, error) {
	secured, channels, requests, err := ssh.NewClientConn(conn, address, &ssh.ClientConfig{
		User: "bench", Auth: []ssh.AuthMethod{ssh.PublicKeys(newKey())},
		HostKeyCallback: ssh.InsecureIgnoreHostKey(), //nolint:gosec // loopback only
	})
	if err != nil {
		return nil, err
	}
	return ssh.NewClient(secured, channels, requests), nil
}

func (p *player) openSession(address, command, term string) error {
	client, err := logIn(p, address)
	if err != nil {
		return err
	}
	session, err := client.NewSession()
	if err != nil {
		return err
	}
	// The pipes fail only once the session has started.
	p.keys, _ = session.StdinPipe()
	p.screen, _ = session.StdoutPipe()
	p.stderr, _ = session.StderrPipe()
	if err := session.RequestPty(term, 24, 80, nil); err != nil {
		return err
	}
	return session.Start(command)
}

func (p *player) watch(tick time.Duration) {
	buffer := make([]byte, 4096)
	for {
		n, err := p.screen.Read(buffer)
		if err != nil {
			p.dropped.Store(true)
			return
		}
		p.recordFrame(n, tick, time.Now())
	}
}

// recordFrame times a frame against a steady schedule, set by the earliest of the recent frames.
func (p *player) recordFrame(size int, tick time.Duration, now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	late := now.Sub(p.due)
	isTick := tick > 0 && (late > -tick/2 || p.stalled)
	if p.measuring.Load() {
		p.bytes += size
		if isTick {
			p.frames++
			p.lateness = append(p.lateness, max(0, late))
		}
		if !p.keySent.IsZero() {
			p.keyToScreen = append(p.keyToScreen, now.Sub(p.keySent))
		}
	}
	p.lastFrame = now
	p.keySent = time.Time{}
	if !isTick {
		return
	}
	if p.scheduled {
		p.worst = max(p.worst, late)
	}
	// After a stall a server may start a new schedule or go back to its old one, and this follows either.
	p.stalled = late > tick/2
	if late < 0 || p.stalled {
		p.due = now
	}
	// If ten frames in a row were all late, a stray write must have set the schedule too early, so it is moved back.
	p.recent = append(p.recent, max(0, now.Sub(p.due)))
	if len(p.recent) == 10 {
		p.due = p.due.Add(slices.Min(p.recent))
		p.recent = p.recent[:0]
		p.scheduled = true
	}
	p.due = p.due.Add(tick)
}

// every calls do at intervals until ctx ends, from a random start so that players are out of step.
func every(ctx context.Context, gap time.Duration, do func(n int)) {
	time.Sleep(rand.N(gap))
	ticker := time.NewTicker(gap)
	defer ticker.Stop()
	for n := 0; ctx.Err() == nil; n++ {
		do(n)
		<-ticker.C
	}
}

// play presses Enter at first and whenever the screen stands still, which
// starts a match or another run.
func (p *player) play(ctx context.Context, s *scenario) {
	const stillness = 3 * time.Second
	next := 0
	every(ctx, s.keyGap, func(n int) {
		p.mu.Lock()
		keys := ""
		if n == 0 || time.Since(p.lastFrame) > stillness {
			keys = "\r"
			next = 0
			p.lastFrame = time.Now()
			p.due = p.lastFrame.Add(s.tick)
		}
		p.mu.Unlock()
		_, _ = io.WriteString(p.keys, keys+s.keys[next%len(s.keys)]) // watch notices a lost connection
		next++
	})
}

// probe times keys in the menu, which answers each at once. In a game, a key waits for the next tick.
func (p *player) probe(ctx context.Context) {
	every(ctx, 250*time.Millisecond, func(int) {
		p.mu.Lock()
		waiting := !p.keySent.IsZero()
		if !waiting {
			p.keySent = time.Now()
		}
		p.mu.Unlock()
		if !waiting {
			_, _ = io.WriteString(p.keys, down)
		}
	})
}
