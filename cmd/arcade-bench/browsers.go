package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"time"
)

// browsers are a load on the website. Each follows a stream, or asks for a page ten times a second.
type browsers struct {
	count  int
	path   string
	stream bool
}

// webTally counts pages or events.
type webTally struct{ got, bytes, failed atomic.Int64 }

func (t *webTally) perSecond(elapsed time.Duration) string {
	got := t.got.Load()
	return fmt.Sprintf("browsers got %.0f a second, of %d bytes each; %d requests failed",
		float64(got)/elapsed.Seconds(), t.bytes.Load()/max(1, got), t.failed.Load())
}

// fillBoards has a crowd play and hang up, which saves the runs of those who scored.
func (b *bench) fillBoards(ctx context.Context, address string, l load) error {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	if _, err := b.connectCrowd(ctx, address, l, new(atomic.Bool)); err != nil {
		return err
	}
	return b.wait(ctx, l, "filling the leaderboard", 15*time.Second)
}

func (b *browsers) start(ctx context.Context, address string, measuring *atomic.Bool, tally *webTally) {
	const gap = 100 * time.Millisecond
	count := func(size int) {
		if measuring.Load() {
			tally.got.Add(1)
			tally.bytes.Add(int64(size))
		}
	}
	for range b.count {
		go func() {
			transport := &http.Transport{}
			defer transport.CloseIdleConnections()
			for tick := time.Tick(gap); ctx.Err() == nil; <-tick {
				if !b.request(ctx, transport, address, count) && ctx.Err() == nil {
					tally.failed.Add(1)
				}
			}
		}()
		time.Sleep(gap / time.Duration(b.count))
	}
}

// request makes one request, and reports whether it succeeded.
func (b *browsers) request(ctx context.Context, transport *http.Transport, address string, count func(size int)) bool {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+b.path, nil)
	if err != nil {
		return false
	}
	request.Header.Set("Accept-Encoding", "gzip")
	response, err := transport.RoundTrip(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return false
	}
	if !b.stream {
		size, err := io.Copy(io.Discard, response.Body)
		count(int(size))
		return err == nil
	}
	for lines := bufio.NewScanner(response.Body); lines.Scan(); {
		if bytes.Contains(lines.Bytes(), []byte(`"snakes"`)) {
			count(len(lines.Bytes()))
		}
	}
	return false // a stream should never end
}
