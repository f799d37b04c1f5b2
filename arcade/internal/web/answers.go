package web

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// pageTTL is how long a cached response is served for, and so how long a run can still be seen after it is hidden.
const pageTTL = time.Second

// maxCacheBytes limits the page cache, and separately the render cache.
const maxCacheBytes = 16 << 20

// pageCache lets requests for the same page share one response, even while it is still being made. The whole cache is
// dropped pageTTL after its first entry, or when it is full.
type pageCache struct {
	mu      sync.Mutex
	began   time.Time
	answers map[string]func() (response, error)
	bytes   atomic.Int64
}

// find returns a function that waits for the key's response, or nil if none is cached.
func (c *pageCache) find(key string) func() (response, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.began) >= pageTTL {
		return nil
	}
	return c.answers[key]
}

// share returns the key's response. It calls answer to make one, unless another request has already begun to.
func (c *pageCache) share(key string, answer func() (response, error)) (response, error) {
	c.mu.Lock()
	if time.Since(c.began) >= pageTTL || c.bytes.Load() > maxCacheBytes {
		c.began = time.Now()
		c.answers = map[string]func() (response, error){}
		c.bytes.Store(0)
	}
	shared := c.answers[key]
	if shared == nil {
		shared = sync.OnceValues(func() (response, error) {
			r, err := answer()
			c.bytes.Add(int64(len(key) + len(r.body)))
			return r, err
		})
		c.answers[key] = shared
	}
	c.mu.Unlock()
	return shared()
}

func (s *Site) serve(page route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		resp, err := s.answer(page, r)
		if err != nil {
			s.refuse(w, r, s.problemOf(err).withAdvice(page.ifMissing))
			return
		}
		resp.write(w, r)
	}
}

// answer returns the cached response, or makes a new one. Each address makes one at a time, so that none can take up
// the node. A shared errTooMany may have been meant for another address, so it is never passed on.
func (s *Site) answer(page route, r *http.Request) (response, error) {
	canonical := page.canonical(r)
	key := page.pattern + " " + canonical
	if !isAPI(r) {
		// A page shows the arcade's address, which may come from the request's host.
		site, _ := s.addresses(r)
		key += " " + site
	}
	if cached := s.pages.find(key); cached != nil {
		resp, err := cached()
		if !errors.Is(err, errTooMany) {
			return resp, err
		}
	}
	waiting, cancel := context.WithTimeout(r.Context(), turnTimeout)
	defer cancel()
	done, err := s.turns.Take(waiting, s.addressOf(r))
	if err != nil {
		return response{}, errTooMany
	}
	defer done()
	work := func() (response, error) {
		// Other requests may be waiting for this response, so the work outlives this request.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), answerTimeout)
		defer cancel()
		ctx = context.WithValue(ctx, canonicalKey{}, canonical)
		return s.answering.do(func() (response, error) { return page.answer(r.WithContext(ctx)) })
	}
	resp, err := s.pages.share(key, work)
	if errors.Is(err, errTooMany) {
		return work()
	}
	return resp, err
}

type canonicalKey struct{}

// canonicalOf returns the address of the page that is being made, or "" for a refusal.
func canonicalOf(r *http.Request) string {
	address, _ := r.Context().Value(canonicalKey{}).(string)
	return address
}

func isAPI(r *http.Request) bool { return strings.HasPrefix(r.URL.Path, "/api/") }
