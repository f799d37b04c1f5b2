package term

import (
	"io"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// The fastest key repeat fits the rate, and a pasted reason fits the burst.
const (
	keysPerSecond = 120
	keyBurst      = 500
)

// ReadKeys reads keys from r until it ends, and calls deliver with one at a time.
// It holds a few bytes at most. Keys past the rate limit are dropped, except Ctrl+C.
func ReadKeys(r io.Reader, deliver func(Key)) {
	var (
		mu      sync.Mutex
		keys    decoder
		limiter = rate.NewLimiter(keysPerSecond, keyBurst)
	)
	keys.emit = func(key Key) {
		if limiter.AllowN(keys.now, 1) || key.Code == CtrlC {
			deliver(key)
		}
	}
	timeout := time.AfterFunc(escapeWait, func() {
		mu.Lock()
		defer mu.Unlock()
		if time.Since(keys.escapedAt) >= escapeWait {
			keys.confirmEscape()
		}
	})
	defer timeout.Stop()
	feed := func(packet []byte) {
		mu.Lock()
		defer mu.Unlock()
		keys.feed(packet, time.Now())
		if keys.atEscape() {
			timeout.Reset(escapeWait)
		}
	}
	buffer := make([]byte, 256)
	for {
		n, err := r.Read(buffer)
		feed(buffer[:n])
		if err != nil {
			return
		}
	}
}
