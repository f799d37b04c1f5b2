package webhook

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"time"

	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
)

const (
	timeout = 10 * time.Second
	// Each wait is four times the last. Neither that nor a chat's own request makes it longer than longestWait.
	firstWait   = 2 * time.Second
	longestWait = 10 * time.Minute
)

// Options are a sender's parts. URL is a secret, and is never logged.
type Options struct {
	URL, WebURL string
	Journal     *db.Journal
	Log         *slog.Logger
	// Transport is nil for the usual one.
	Transport http.RoundTripper
}

// Sender posts the journal's events one at a time, in order. Nothing waits for it.
type Sender struct {
	Options
	client  http.Client
	arrived wake.Signal
	// failing is set from a POST that is worth another try until one is taken.
	failing bool
	// done is an event that needs no other try, while the journal fails to let go of it.
	done db.EventID
}

// New returns a sender that posts nothing until [Sender.KeepSending] runs.
func New(options Options) *Sender {
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Sender{Options: options, arrived: wake.New(),
		client: http.Client{Transport: options.Transport, Timeout: timeout, CheckRedirect: stay}}
}

// KeepSending posts until ctx ends. What is left then waits for the next start.
func (s *Sender) KeepSending(ctx context.Context) {
	defer s.client.CloseIdleConnections()
	wait := firstWait
	for ctx.Err() == nil {
		asked, err := s.sendNext(ctx)
		switch {
		case err == nil:
			wait = firstWait
		case errors.Is(err, db.ErrNotFound):
			wait = firstWait
			select {
			case <-s.arrived:
			case <-ctx.Done():
			}
		default:
			select {
			case <-time.After(min(max(asked, wait), longestWait)):
			case <-ctx.Done():
			}
			wait = min(4*wait, longestWait)
		}
	}
}

// sendNext is [db.ErrNotFound] if no event waits. Any other error calls for another try, after what the chat asked for.
func (s *Sender) sendNext(ctx context.Context) (asked time.Duration, err error) {
	next, err := s.Journal.NextEvent(time.Now())
	if err != nil {
		return 0, err
	}
	if next.ID != s.done {
		problem, worthRetry, asked := s.post(ctx, next.Body)
		if ctx.Err() != nil && problem != "" {
			return 0, ctx.Err()
		}
		s.logOutcome(problem, worthRetry)
		if worthRetry {
			return asked, errors.New(problem)
		}
		s.done = next.ID
	}
	if err := s.Journal.RemoveEvent(next.ID); err != nil {
		return 0, err
	}
	s.done = 0
	return 0, nil
}

// logOutcome speaks once of each spell of trouble, and of its end.
func (s *Sender) logOutcome(problem string, worthRetry bool) {
	switch {
	case worthRetry && !s.failing:
		s.Log.Warn("the webhook did not take an event, which waits in the journal for up to a day", "why", problem)
	case !worthRetry && problem != "":
		s.Log.Warn("the webhook refused an event, so it was dropped", "why", problem)
	case !worthRetry && s.failing:
		s.Log.Info("the webhook works again")
	}
	s.failing = worthRetry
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
