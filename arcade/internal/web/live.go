package web

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
)

// heartbeat lets the script tell a quiet stream from a dead one.
const heartbeat = 10 * time.Second

// channels has one for each name that is followed. The empty name follows the best game.
type channels struct {
	mu      sync.Mutex
	named   map[string]*channel
	running sync.WaitGroup
}

// channel encodes each frame once, however many browsers it has. None of them can hold it up.
type channel struct {
	viewers int
	stop    context.CancelFunc
	latest  atomic.Pointer[message]
}

// message has its replaced channel closed when there is a newer one.
type message struct {
	text     []byte
	replaced chan struct{}
}

func (s *Site) live(r *http.Request) (response, error) {
	live, found := s.find(r.PathValue("name"))
	if !found {
		return response{}, problem{refusal.NotFound, "No game to watch",
			"That player has none just now. The front page lists who is playing."}
	}
	return render(s, r, "live", live.Player+", live", live)
}

func (s *Site) subscribe(name string) (_ *channel, leave func()) {
	all := &s.channels
	all.mu.Lock()
	defer all.mu.Unlock()
	c := all.named[name]
	if c == nil {
		c = &channel{}
		c.latest.Store(&message{replaced: make(chan struct{})})
		ctx, stop := context.WithCancel(s.life)
		c.stop = stop
		if all.named == nil {
			all.named = map[string]*channel{}
		}
		all.named[name] = c
		all.running.Go(func() { s.broadcast(ctx, c, name) })
	}
	c.viewers++
	return c, func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		c.viewers--
		if c.viewers == 0 {
			c.stop()
			delete(all.named, name)
		}
	}
}

func (s *Site) broadcast(ctx context.Context, c *channel, name string) {
	defer func() {
		if cause := recover(); cause != nil {
			s.Node.ReportPanic(cause)
		}
	}()
	source := &follower{find: func() (presence.LiveGame, bool) { return s.find(name) }}
	defer source.Close()
	var sentAt time.Time
	for frame := range game.Frames(ctx, source) {
		data, _ := json.Marshal(liveFrameOf(frame)) // It holds only strings and numbers.
		event := fmt.Appendf(nil, "data: %s\n\n", data)
		if last := c.latest.Load(); !bytes.Equal(event, last.text) || time.Since(sentAt) >= heartbeat {
			c.latest.Store(&message{event, make(chan struct{})})
			close(last.replaced)
			sentAt = time.Now()
		}
	}
}

// stream sends the latest frame whenever there is a new one, so a slow browser skips some.
func (s *Site) stream(w http.ResponseWriter, r *http.Request) {
	address, name := s.addressOf(r), strings.ToLower(r.PathValue("name"))
	defer s.streams.leave(address)
	if err := s.streams.enter(address); err != nil {
		s.refuse(w, r, err)
		return
	}
	c, leave := s.subscribe(name[:min(len(name), names.Max+1)])
	defer leave()
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // for nginx
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Time{})
	for {
		latest := c.latest.Load()
		_ = control.SetWriteDeadline(time.Now().Add(writeTimeout))
		if _, err := w.Write(latest.text); err != nil || control.Flush() != nil || r.Method == http.MethodHead {
			return
		}
		select {
		case <-latest.replaced:
		case <-r.Context().Done():
			return
		}
	}
}
