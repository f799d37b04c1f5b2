package web

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/game/world"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/engine"
)

const (
	// A channel looks for a game again each searchGap while it has none, or has one that stands still.
	searchGap = time.Second
	// reviewGap is how long a game that moves is followed before a better one is looked for.
	reviewGap = 10 * time.Second
	// lookDelay leaves the player the processor, and lookGap is for a game with no frame due.
	lookDelay, lookGap = 10 * time.Millisecond, 100 * time.Millisecond
	// heartbeat lets the script tell a quiet stream from a dead one.
	heartbeat = 10 * time.Second
)

// channels has one for each name that is followed. The empty name follows the best game.
type channels struct {
	mu      sync.Mutex
	named   map[string]*channel
	running sync.WaitGroup

	listing  sync.Mutex
	games    []presence.LiveGame
	moving   int
	listedAt time.Time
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

// liveGames are shared for a moment, as listing them takes a look at every visitor.
// Those that move come first, and the world's last among them, since a length is no score.
func (s *Site) liveGames() (all []presence.LiveGame, moving int) {
	c := &s.channels
	c.listing.Lock()
	defer c.listing.Unlock()
	if time.Since(c.listedAt) >= searchGap/2 {
		var scored, inWorld, resting []presence.LiveGame
		for _, game := range s.Service.Roster.LiveGames(identity.Player) {
			switch {
			case !moves(game):
				resting = append(resting, game)
			case game.World != nil:
				inWorld = append(inWorld, game)
			default:
				scored = append(scored, game)
			}
		}
		c.games, c.moving, c.listedAt = slices.Concat(scored, inWorld, resting), len(scored)+len(inWorld), time.Now()
	}
	return c.games, c.moving
}

// find takes the empty name for the best game that moves.
func (s *Site) find(name string) (presence.LiveGame, bool) {
	games, moving := s.liveGames()
	for _, game := range games {
		if game.Has(name) || name == "" && moving > 0 {
			return game, true
		}
	}
	return presence.LiveGame{}, false
}

func moves(game presence.LiveGame) bool {
	if game.World != nil {
		_, alive := game.World.Length()
		return alive
	} else if game.Solo == nil {
		return game.Match.Latest().Phase.InMatch()
	}
	frame := game.Solo.Latest()
	return frame != nil && frame.Phase == solo.Running
}

func (s *Site) live(r *http.Request) (response, error) {
	game, found := s.find(r.PathValue("name"))
	if !found {
		return response{}, problem{refusal.NotFound, "No game to watch",
			"That player has none just now. The front page lists who is playing."}
	}
	return render(s, r, "live", game.Player+", live", game)
}

func (s *Site) tuneIn(name string) (_ *channel, leave func()) {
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
			s.Service.ReportPanic(cause)
		}
	}()
	var (
		game                       presence.LiveGame
		leave                      = func() {}
		view                       = world.View{Width: world.ViewWidth, Height: world.ViewHeight}
		searchAt, reviewAt, sentAt time.Time
	)
	defer func() { leave() }()
	for {
		now := time.Now()
		moving := game.Mode != "" && moves(game)
		if moving {
			searchAt = now.Add(2 * searchGap) // which leaves time to see how it ended
		}
		if !now.Before(searchAt) || moving && !now.Before(reviewAt) {
			before := leave
			game, _ = s.find(name)
			leave, searchAt, reviewAt = game.Watch(), now.Add(searchGap), now.Add(reviewGap)
			before()
		}
		moment, due := stillOf(game, &view)
		text, _ := json.Marshal(moment) // it holds only strings and numbers
		text = fmt.Appendf(nil, "data: %s\n\n", text)
		if last := c.latest.Load(); !bytes.Equal(text, last.text) || now.Sub(sentAt) >= heartbeat {
			c.latest.Store(&message{text, make(chan struct{})})
			close(last.replaced)
			sentAt = now
		}
		wait := lookGap
		if !due.IsZero() {
			wait = min(max(0, due.Sub(now))+lookDelay, 2*lookGap)
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return
		}
	}
}

// stillOf asks each time whether the player may still be seen.
func stillOf(game presence.LiveGame, view *world.View) (moment still, due time.Time) {
	idle := still{Board: outline{Width: engine.Side, Height: engine.Side}, Note: "No game just now", Idle: true}
	switch {
	case game.Match != nil:
		if frame := game.Match.Latest(); frame.Arena != nil {
			return matchStill(frame), frame.Due
		}
		return idle, due
	case game.World != nil:
		game.World.Look(view, solo.Marker{})
		if view.Left {
			return idle, due
		}
		moment, due = worldStill(view, game.World.NameOf), view.Due
	case game.Solo != nil:
		frame := game.Solo.Latest()
		if frame == nil {
			return idle, due
		}
		moment, due = soloStill(frame), frame.Due
	default:
		return idle, due
	}
	moment.Player = game.NameFor(identity.Player)
	if moment.Player == "" {
		return idle, time.Time{}
	}
	return moment, due
}

// stream sends the latest frame whenever there is a new one, so a slow browser skips some.
func (s *Site) stream(w http.ResponseWriter, r *http.Request) {
	address, name := s.addressOf(r), strings.ToLower(r.PathValue("name"))
	defer s.streams.leave(address)
	if err := s.streams.enter(address); err != nil {
		s.refuse(w, r, err)
		return
	}
	c, leave := s.tuneIn(name[:min(len(name), names.Max+1)])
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
