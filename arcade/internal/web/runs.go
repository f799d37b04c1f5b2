package web

import (
	"bytes"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/scene"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

func (s *Site) replay(r *http.Request, text string) (service.Replay, error) {
	id, err := strconv.ParseInt(text, 10, 64)
	if err != nil || id < 1 {
		return service.Replay{}, refusal.Errorf("there is no run %.20q", text)
	}
	return s.Service.Replay(r.Context(), guest, db.RunID(id))
}

func (s *Site) apiRun(r *http.Request) (response, error) {
	return asJSON(s.replay(r, r.PathValue("id")))
}

func (s *Site) run(r *http.Request) (response, error) {
	id, wantsGIF := strings.CutSuffix(r.PathValue("id"), ".gif")
	run, err := s.replay(r, id)
	if err != nil {
		return response{}, err
	} else if !wantsGIF {
		title := fmt.Sprintf("%s: %s in %s", run.Player, wording.Points(db.PointsOf(run.Score, run.MS)), run.Mode)
		return render(s, r, "run", title, run)
	}
	return s.rendered(r, run, "gif", func(replay *engine.Replay) (response, error) {
		var picture bytes.Buffer
		err := scene.WriteGIF(&picture, replay)
		return response{contentType: "image/gif", body: picture.Bytes()}, err
	})
}

func (s *Site) frames(r *http.Request) (response, error) {
	run, err := s.replay(r, r.PathValue("id"))
	if err != nil {
		return response{}, err
	}
	return s.rendered(r, run, "frames", func(replay *engine.Replay) (response, error) {
		return asJSON(reelOf(run, replay), nil)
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
	if c.bytes += len(picture.body); c.pictures == nil || c.bytes > maxCacheBytes {
		c.pictures, c.bytes = map[string]response{}, len(picture.body)
	}
	c.pictures[key] = picture
}

func (s *Site) rendered(
	r *http.Request, run service.Replay, kind string, render func(*engine.Replay) (response, error),
) (response, error) {
	key := fmt.Sprint(kind, run.ID, run.Player)
	if picture, found := s.pictures.get(key); found {
		return picture, nil
	} else if !s.renders.Allow(s.addressOf(r)) {
		return picture, errTooMany
	}
	return s.rendering.do(func() (response, error) {
		replay, err := run.Start()
		if err != nil {
			return response{}, err
		}
		picture, err := render(replay)
		if err == nil {
			s.pictures.put(key, picture)
		}
		return picture, err
	})
}
