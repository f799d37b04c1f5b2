package sshd

import (
	"net"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// decoyBytes is the size of a decoy on the wire, and of its answer, with any cipher that OpenSSH prefers.
	decoyBytes = 36
	// maxAnswerWait is longer than any ranked mode's tick, so in a game every answer leaves with a frame.
	maxAnswerWait = 250 * time.Millisecond
	// maxHeldBytes is twice the answers that come due in maxAnswerWait.
	maxHeldBytes = 25 * decoyBytes
)

// decoyBatcher is a connection that sends its answers to decoys along with its next packet.
//
// To hide the timing of keys, OpenSSH sends a decoy every 20 ms for a second or more after each. The library answers
// every one, which would make five packets for each frame. No client waits for those answers.
//
// All that shows of an encrypted packet is its size, so an answer is any packet of a decoy's size that follows the
// reading of decoys. One that only looks like that is delayed by maxAnswerWait at most.
type decoyBatcher struct {
	net.Conn
	// hasScreen is set by the connection's first frame. Until then nothing is held, so no handshake is delayed.
	hasScreen atomic.Bool
	// readDecoys is true if the last read was the size of one decoy, or of several that came together.
	readDecoys atomic.Bool

	mu    sync.Mutex
	held  []byte
	timer *time.Timer
}

func (b *decoyBatcher) Read(p []byte) (int, error) {
	n, err := b.Conn.Read(p)
	b.readDecoys.Store(n%decoyBytes == 0)
	return n, err
}

// Write takes one packet, or a part of a large one.
func (b *decoyBatcher) Write(packet []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	isAnswer := len(packet) == decoyBytes && b.readDecoys.Load() && b.hasScreen.Load()
	switch {
	case isAnswer && len(b.held) < maxHeldBytes:
		b.hold(packet)
		return len(packet), nil
	case len(b.held) == 0:
		return b.Conn.Write(packet)
	}
	b.held = append(b.held, packet...)
	if err := b.sendHeld(); err != nil {
		return 0, err
	}
	return len(packet), nil
}

func (b *decoyBatcher) hold(answer []byte) {
	switch {
	case b.timer == nil:
		b.timer = time.AfterFunc(maxAnswerWait, b.flush)
	case len(b.held) == 0:
		b.timer.Reset(maxAnswerWait)
	}
	b.held = append(b.held, answer...)
}

// flush sends what is held. It must follow a write that cannot wait, and that may be as small as an answer.
func (b *decoyBatcher) flush() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.held) > 0 {
		_ = b.sendHeld() // A broken connection also fails its next read.
	}
}

func (b *decoyBatcher) sendHeld() error {
	b.timer.Stop()
	_, err := b.Conn.Write(b.held)
	b.held = b.held[:0]
	return err
}
