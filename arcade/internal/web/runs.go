package web

import (
	"bytes"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/arcade/internal/ui/scene"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

// parseRunPath reads a path that names a run, or its GIF.
func parseRunPath(r *http.Request) (id db.RunID, wantsGIF bool, err error) {
	text := r.PathValue("id")
	if r.Pattern == "GET "+runPattern {
		text, wantsGIF = strings.CutSuffix(text, ".gif")
	}
	number, err := strconv.ParseInt(text, 10, 64)
	if err != nil || number < 1 {
		return 0, false, refusal.New(refusal.NotFound, "there is no run %.20q", text)
	}
	return db.RunID(number), wantsGIF, nil
}

func (s *Site) apiRun(r *http.Request) (response, error) {
	id, _, err := parseRunPath(r)
	if err != nil {
		return response{}, err
	}
	return asJSON(s.Runs.Replay(r.Context(), guest, id))
}

// run serves a run's page or its GIF. The page does not read the run's record, which is costly for a long run.
func (s *Site) run(r *http.Request) (response, error) {
	id, wantsGIF, err := parseRunPath(r)
	if err != nil {
		return response{}, err
	}
	if wantsGIF {
		return s.renderRun(r, id, "gif", func(_ runs.Replay, recording game.Recording) (response, error) {
			var picture bytes.Buffer
			err := scene.WriteGIF(&picture, recording)
			return response{contentType: "image/gif", body: picture.Bytes()}, err
		})
	}
	run, err := s.Runs.Run(r.Context(), guest, id)
	if err != nil {
		return response{}, err
	}
	return render(s, r, "run", fmt.Sprintf("%s: %s in %s", run.Player, wording.Points(run.Points()), run.Mode), run)
}

func (s *Site) frames(r *http.Request) (response, error) {
	id, _, err := parseRunPath(r)
	if err != nil {
		return response{}, err
	}
	return s.renderRun(r, id, "frames", func(run runs.Replay, recording game.Recording) (response, error) {
		return asJSON(replayOf(recording, run.Player), nil)
	})
}

// renderCache holds the GIFs and frames that were rendered from runs. It is dropped whole when it is full.
type renderCache struct {
	mu        sync.Mutex
	responses map[string]response
	bytes     int
}

func (c *renderCache) get(key string) (response, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	resp, found := c.responses[key]
	return resp, found
}

func (c *renderCache) put(key string, resp response) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.responses == nil || c.bytes+len(resp.body) > maxCacheBytes {
		c.responses = map[string]response{}
		c.bytes = 0
	}
	c.responses[key] = resp
	c.bytes += len(resp.body)
}

// renderRun renders a run, or takes that from the cache. It asks for the run first either way, so that a run that has
// been hidden is not served from the cache.
func (s *Site) renderRun(
	r *http.Request, id db.RunID, kind string, render func(runs.Replay, game.Recording) (response, error),
) (response, error) {
	shown, err := s.Runs.Run(r.Context(), guest, id)
	if err != nil {
		return response{}, err
	}
	key := fmt.Sprint(kind, " ", id, " ", shown.Player)
	if cached, found := s.renderings.get(key); found {
		return cached, nil
	}
	if !s.renders.Allow(s.addressOf(r)) {
		return response{}, errTooMany
	}
	return s.rendering.do(func() (response, error) {
		run, err := s.Runs.Replay(r.Context(), guest, id)
		if err != nil {
			return response{}, err
		}
		recording, err := run.Recording()
		if err != nil {
			return response{}, err
		}
		resp, err := render(run, recording)
		if err != nil {
			return response{}, err
		}
		s.renderings.put(key, resp)
		return resp, nil
	})
}
