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

// runIn reads a path that names a run, or its GIF.
func runIn(r *http.Request) (id db.RunID, wantsGIF bool, err error) {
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
	id, _, err := runIn(r)
	if err != nil {
		return response{}, err
	}
	return asJSON(s.Runs.Replay(r.Context(), guest, id))
}

// run has no use for the record, which is what makes a long run costly.
func (s *Site) run(r *http.Request) (response, error) {
	id, wantsGIF, err := runIn(r)
	if err != nil {
		return response{}, err
	}
	if wantsGIF {
		return s.rendered(r, id, "gif", func(_ runs.Replay, recording game.Recording) (response, error) {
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
	id, _, err := runIn(r)
	if err != nil {
		return response{}, err
	}
	return s.rendered(r, id, "frames", func(run runs.Replay, recording game.Recording) (response, error) {
		return asJSON(replayOf(recording, run.Player), nil)
	})
}

// pictureCache holds what was rendered from runs. It is looked in only once the service has shown the run again.
type pictureCache struct {
	mu       sync.Mutex
	pictures map[string]response
	bytes    int
}

func (c *pictureCache) get(key string) (response, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	picture, found := c.pictures[key]
	return picture, found
}

func (c *pictureCache) put(key string, picture response) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.bytes += len(picture.body)
	if c.pictures == nil || c.bytes > maxCacheBytes {
		c.pictures, c.bytes = map[string]response{}, len(picture.body)
	}
	c.pictures[key] = picture
}

func (s *Site) rendered(
	r *http.Request, id db.RunID, kind string, render func(runs.Replay, game.Recording) (response, error),
) (response, error) {
	shown, err := s.Runs.Run(r.Context(), guest, id)
	if err != nil {
		return response{}, err
	}
	key := fmt.Sprint(kind, " ", id, " ", shown.Player)
	if picture, found := s.pictures.get(key); found {
		return picture, nil
	} else if !s.renders.Allow(s.addressOf(r)) {
		return picture, errTooMany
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
		picture, err := render(run, recording)
		if err == nil {
			s.pictures.put(key, picture)
		}
		return picture, err
	})
}
