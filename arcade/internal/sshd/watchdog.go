package sshd

import (
	"io"
	"sync"
	"time"

	"arcade.example/snake/arcade/internal/metrics"
)

// watchdog drops a client that keeps a write or a ping waiting for writeTimeout, since SSH channels have no deadlines.
// It guards one wait at a time, from begin to end. Its timer is left to run out, which is cheaper than setting and
// stopping one for every frame.
type watchdog struct {
	conn *connection

	mu    sync.Mutex
	since time.Time // zero unless waiting
	timer *time.Timer
}

func (w *watchdog) begin() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.since = time.Now()
	if w.timer == nil {
		w.timer = time.AfterFunc(writeTimeout, w.check)
	}
}

func (w *watchdog) end() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.since = time.Time{}
}

func (w *watchdog) check() {
	w.mu.Lock()
	defer w.mu.Unlock()
	left := writeTimeout - time.Since(w.since)
	switch {
	case w.since.IsZero():
		w.timer = nil
	case left > 0:
		w.timer.Reset(left)
	default:
		w.conn.server.Metrics.Refused(metrics.SlowReader)
		_ = w.conn.Close()
	}
}

// timedWriter has a watchdog guard each write.
type timedWriter struct {
	to       io.Writer
	watchdog *watchdog
}

func (w timedWriter) Write(p []byte) (int, error) {
	w.watchdog.begin()
	defer w.watchdog.end()
	return w.to.Write(p)
}
