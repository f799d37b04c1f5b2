package sshd

import (
	"bytes"
	"net"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

// wire is a connection that gives each read all that it asks for, and notes what is written.
type wire struct {
	net.Conn
	writes []int
	sent   []byte
}

func (w *wire) Read(p []byte) (int, error) { return len(p), nil }

func (w *wire) Write(p []byte) (int, error) {
	w.writes = append(w.writes, len(p))
	w.sent = append(w.sent, p...)
	return len(p), nil
}

func TestOnlyAnswersToDecoysWait(t *testing.T) {
	const decoy, keepalive, frame = decoyBytes, 52, 84
	// step reads so many bytes, writes a packet, and lets time pass.
	type step struct {
		read, write int
		pause       time.Duration
	}
	answer := step{read: decoy, write: decoy, pause: 20 * time.Millisecond}
	answers := func(count int, then ...step) []step { return append(slices.Repeat([]step{answer}, count), then...) }
	flood := slices.Repeat([]step{{read: decoy, write: decoy}}, 26)
	for name, c := range map[string]struct {
		noScreen bool
		steps    []step
		want     []int
	}{
		"they leave with a frame":      {steps: answers(5, step{write: frame}), want: []int{5*decoy + frame}},
		"or with the slowest mode's":   {steps: answers(10, step{write: frame}), want: []int{10*decoy + frame}},
		"or with our keepalive":        {steps: answers(1, step{write: keepalive}), want: []int{decoy + keepalive}},
		"or with a reply to theirs":    {steps: answers(1, step{read: keepalive, write: decoy}), want: []int{2 * decoy}},
		"or by themselves, in batches": {steps: answers(27), want: []int{13 * decoy, 13 * decoy}},
		"decoys can arrive together":   {steps: []step{{read: 3 * decoy, write: decoy}}},
		"a flood is not hoarded":       {steps: flood, want: []int{26 * decoy}},
		"a command is never delayed":   {noScreen: true, steps: answers(2), want: []int{decoy, decoy}},
	} {
		synctest.Test(t, func(t *testing.T) {
			w := &wire{}
			b := &decoyBatcher{Conn: w}
			b.hasScreen.Store(!c.noScreen)
			var written []byte
			for i, s := range c.steps {
				if s.read > 0 {
					must(b.Read(make([]byte, s.read)))
				}
				packet := bytes.Repeat([]byte{byte(i)}, s.write)
				must(b.Write(packet))
				written = append(written, packet...)
				time.Sleep(s.pause)
			}
			b.mu.Lock()
			writes := slices.Clone(w.writes)
			b.mu.Unlock()
			if !slices.Equal(writes, c.want) {
				t.Errorf("%s: the writes are %v, want %v", name, writes, c.want)
			}
			b.flush()
			if !bytes.Equal(w.sent, written) {
				t.Errorf("%s: bytes were lost or reordered", name)
			}
		})
	}
}
