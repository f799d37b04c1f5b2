package term

import (
	"io"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// escapeWait outlasts a lost packet in the middle of an arrow's sequence.
	escapeWait = 300 * time.Millisecond
	// The fastest key repeat fits the rate, and a pasted reason fits the burst.
	keysPerSecond = 120
	keyBurst      = 500
)

// Pump reads keys from r until it ends, and calls deliver with one at a time.
// It holds a few bytes at most. Keys past the rate limit are dropped, but for Ctrl+C.
func Pump(r io.Reader, deliver func(Key)) {
	var (
		mu      sync.Mutex
		keys    decoder
		now     time.Time
		limiter = rate.NewLimiter(keysPerSecond, keyBurst)
	)
	emit := func(code Code) {
		if limiter.AllowN(now, 1) || code == CtrlC {
			deliver(Key{code, now})
		}
	}
	timeout := time.AfterFunc(escapeWait, func() {
		mu.Lock()
		defer mu.Unlock()
		if time.Since(now) >= escapeWait {
			now = time.Now()
			keys.flush(emit)
		}
	})
	defer timeout.Stop()
	feed := func(received []byte) {
		mu.Lock()
		defer mu.Unlock()
		now = time.Now()
		for _, b := range received {
			keys.feed(b, emit)
		}
		if len(keys.pending) > 0 {
			timeout.Reset(escapeWait)
		}
	}
	buffer := make([]byte, 256)
	for {
		n, err := r.Read(buffer)
		if feed(buffer[:n]); err != nil {
			return
		}
	}
}
