package web

import (
	"net/http"
	"sync"
)

// renderCache holds the GIFs and frames that were rendered from runs and matches. It is dropped whole when it is full.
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

// renderOnce renders a game, or takes that from the cache. The key must hold every name that the rendering shows, and
// the caller must have seen that the game may still be shown.
func (s *Site) renderOnce(r *http.Request, key string, render func() (response, error)) (response, error) {
	if cached, found := s.renderings.get(key); found {
		return cached, nil
	}
	if !s.renders.Allow(s.addressOf(r)) {
		return response{}, errTooMany
	}
	resp, err := s.renderQueue.do(func() (response, error) { return s.rendering.await(r.Context(), render) })
	if err == nil {
		s.renderings.put(key, resp)
	}
	return resp, err
}
