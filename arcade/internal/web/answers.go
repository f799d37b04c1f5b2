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

// pageLife is how long an answer is shared for, and so how long a hidden run can still be seen.
const pageLife = time.Second

// maxCacheBytes bounds each of the two caches.
const maxCacheBytes = 16 << 20

type response struct {
	contentType string
	body        []byte
	// zipped is the body in gzip, unless that is of no use.
	zipped []byte
}

func compressed(contentType string, body []byte) response {
	var zipped bytes.Buffer
	w := zippers.Get().(*gzip.Writer)
	defer zippers.Put(w)
	w.Reset(&zipped)
	_, _ = w.Write(body) // a buffer takes everything
	_ = w.Close()
	return response{contentType, body, zipped.Bytes()}
}

// zippers are kept, as each takes most of a megabyte.
var zippers = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

func asJSON[T any](value T, err error) (response, error) {
	if err != nil {
		return response{}, err
	}
	body, err := json.Marshal(value)
	return compressed("application/json", body), err
}

// pageCache holds the answers that were begun within one pageLife, and then drops them all.
type pageCache struct {
	mu      sync.Mutex
	began   time.Time
	answers map[string]func() (response, error)
	bytes   atomic.Int64
}

// find returns the answer that was begun for a key, which may not be finished yet. It is nil if there is none.
func (c *pageCache) find(key string) func() (response, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.began) >= pageLife {
		return nil
	}
	return c.answers[key]
}

// share returns the answer for a key. Unless one was begun meanwhile, that is the one given.
func (c *pageCache) share(key string, answer func() (response, error)) (response, error) {
	c.mu.Lock()
	if time.Since(c.began) >= pageLife || c.bytes.Load() > maxCacheBytes {
		c.began, c.answers = time.Now(), map[string]func() (response, error){}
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
		answered, err := s.answer(page, r)
		if err != nil {
			s.refuse(w, r, err)
		} else {
			answered.write(w, r, http.StatusOK)
		}
	}
}

// answer shares one that is there. A new one waits for its address's turn, so no address can take up the node.
func (s *Site) answer(page route, r *http.Request) (response, error) {
	key := page.pattern + " " + page.subject(r)
	if !isAPI(r) { // a page says how to reach the arcade
		site, _ := s.addresses(r)
		key += " " + site
	}
	if shared := s.pages.find(key); shared != nil {
		answered, err := shared()
		if !errors.Is(err, errTooMany) { // that may have been said to another address
			return answered, err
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
		// Others may be waiting for it, so it outlives this request.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), answerTimeout)
		defer cancel()
		return s.answering.do(func() (response, error) { return page.answer(r.WithContext(ctx)) })
	}
	answered, err := s.pages.share(key, work)
	if errors.Is(err, errTooMany) { // again it may be another's, so this one is not shared
		return work()
	}
	return answered, err
}

func (answered response) write(w http.ResponseWriter, r *http.Request, status int) {
	header, body := w.Header(), answered.body
	header.Set("Vary", "Accept-Encoding")
	if answered.zipped != nil &&
		strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		body = answered.zipped
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("Content-Type", answered.contentType)
	header.Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // fails only if the browser has gone
}

func isAPI(r *http.Request) bool { return strings.HasPrefix(r.URL.Path, "/api/") }
