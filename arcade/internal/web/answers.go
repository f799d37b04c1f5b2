package web

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// pageTTL is how long a cached response is served for, and so how long a run can still be seen after it is hidden.
const pageTTL = time.Second

// maxCacheBytes limits the page cache, and separately the render cache.
const maxCacheBytes = 16 << 20

type response struct {
	contentType string
	body        []byte
	// gzipped is the body in gzip, or nil if it is not worth compressing.
	gzipped []byte
}

func compressed(contentType string, body []byte) response {
	var gzipped bytes.Buffer
	w := gzipWriters.Get().(*gzip.Writer)
	defer gzipWriters.Put(w)
	w.Reset(&gzipped)
	_, _ = w.Write(body) // A buffer takes every write.
	_ = w.Close()
	return response{contentType: contentType, body: body, gzipped: gzipped.Bytes()}
}

// gzipWriters are reused, as each takes most of a megabyte.
var gzipWriters = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

func asJSON[T any](value T, err error) (response, error) {
	if err != nil {
		return response{}, err
	}
	body, err := json.Marshal(value)
	return compressed("application/json", body), err
}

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
			s.refuse(w, r, err)
			return
		}
		resp.write(w, r, http.StatusOK)
	}
}

// answer returns the cached response, or makes a new one. Each address makes one at a time, so that none can take up
// the node. A shared errTooMany may have been meant for another address, so it is never passed on.
func (s *Site) answer(page route, r *http.Request) (response, error) {
	key := page.pattern + " " + page.cacheKey(r)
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
		return s.answering.do(func() (response, error) { return page.answer(r.WithContext(ctx)) })
	}
	resp, err := s.pages.share(key, work)
	if errors.Is(err, errTooMany) {
		return work()
	}
	return resp, err
}

func (resp response) write(w http.ResponseWriter, r *http.Request, status int) {
	header := w.Header()
	header.Set("Vary", "Accept-Encoding")
	body := resp.body
	if resp.gzipped != nil && strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		body = resp.gzipped
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("Content-Type", resp.contentType)
	header.Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // It fails only if the browser has gone.
}

func isAPI(r *http.Request) bool { return strings.HasPrefix(r.URL.Path, "/api/") }
