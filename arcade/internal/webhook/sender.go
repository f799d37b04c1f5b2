package webhook

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"time"
)

const (
	maxWaiting = 100
	timeout    = 10 * time.Second
	tries      = 4
	firstRetry = 2 * time.Second
	// A server that asks for a longer wait than maxRetryAfter does not get the event.
	maxRetryAfter = 10 * time.Minute
)

// Options are a sender's parts. URL is a secret, and is never logged.
type Options struct {
	URL, WebURL string
	Log         *slog.Logger
	// Transport is nil for the usual one.
	Transport http.RoundTripper
}

// Sender posts events one at a time, in order. Nothing waits for it.
type Sender struct {
	Options
	client  http.Client
	waiting chan []byte
}

// New returns a sender that posts nothing until [Sender.KeepSending] runs.
func New(options Options) *Sender {
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Sender{Options: options, waiting: make(chan []byte, maxWaiting),
		client: http.Client{Transport: options.Transport, Timeout: timeout, CheckRedirect: stay}}
}

// KeepSending posts until ctx ends.
func (s *Sender) KeepSending(ctx context.Context) {
	defer s.client.CloseIdleConnections()
	for {
		select {
		case body := <-s.waiting:
			s.deliver(ctx, body)
		case <-ctx.Done():
			return
		}
	}
}

func (s *Sender) deliver(ctx context.Context, body []byte) {
	for try := 1; ; try++ {
		problem, worthRetry, asked := s.post(ctx, body)
		if problem == "" {
			return
		} else if !worthRetry || try == tries || asked > maxRetryAfter {
			s.Log.Warn("the webhook did not take an event", "why", problem, "tries", try)
			return
		}
		select {
		case <-time.After(max(asked, firstRetry<<(2*(try-1)))):
		case <-ctx.Done():
			return
		}
	}
}

// post never gives an error's own text, which holds the URL.
func (s *Sender) post(ctx context.Context, body []byte) (problem string, worthRetry bool, asked time.Duration) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.URL, bytes.NewReader(body))
	if err != nil {
		return "its URL is not valid", false, 0
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := s.client.Do(request)
	if os.IsTimeout(err) {
		return "it did not answer in time", true, 0
	} else if err != nil {
		return "it could not be reached", true, 0
	}
	defer response.Body.Close()
	status := response.StatusCode
	if status < http.StatusMultipleChoices {
		return "", false, 0
	}
	return fmt.Sprint("it answered ", status), status == http.StatusTooManyRequests || status >= 500,
		retryAfter(response.Header.Get("Retry-After"))
}

// retryAfter reads seconds, which Discord gives with a fraction, or a date.
func retryAfter(header string) time.Duration {
	if at, err := http.ParseTime(header); err == nil {
		return time.Until(at)
	}
	wait, _ := time.ParseDuration(header + "s") // anything else asks for no wait
	return wait
}
