package webhook

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// chat answers each POST with its next "status Retry-After", or hangs for "silence".
type chat struct {
	answers, bodies []string
	userAgent       string
	began           time.Time
	times           []time.Duration
}

func (c *chat) RoundTrip(r *http.Request) (*http.Response, error) {
	body, err := io.ReadAll(r.Body)
	answer := c.answers[min(len(c.bodies), len(c.answers)-1)]
	c.bodies, c.times = append(c.bodies, string(body)), append(c.times, time.Since(c.began))
	c.userAgent = r.UserAgent()
	if answer == "silence" {
		<-r.Context().Done()
		return nil, r.Context().Err()
	}
	w := httptest.NewRecorder()
	status, wait, _ := strings.Cut(answer, " ")
	w.Header().Set("Retry-After", wait)
	_, _ = fmt.Sscan(status, &w.Code)
	return w.Result(), err
}

func newJournal(t *testing.T, log *slog.Logger) *db.Journal {
	folder := t.TempDir()
	database, err := db.Open(t.Context(), db.Options{Path: filepath.Join(folder, "arcade.db"), Create: true, Log: log})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = database.Close() })
	journal, err := database.OpenJournal(t.Context(), folder)
	if err != nil {
		t.Fatal(err)
	}
	return journal
}

func deliverTo(t *testing.T, c *chat, players ...string) (log string) {
	var logged bytes.Buffer
	synctest.Test(t, func(t *testing.T) {
		c.began = time.Now()
		log := slog.New(slog.NewTextHandler(&logged, nil))
		s := New(Options{URL: "https://chat.example/secret", Journal: newJournal(t, log), Log: log, Transport: c,
			Version: "v1.2"})
		logged.Reset()
		for _, player := range players {
			err := s.Announce(db.Announcements{FirstPlaces: []db.FirstPlace{{
				Board:   db.Board{Mode: engine.Classic, Scope: db.PeriodDay.Around(db.DayOf(c.began))},
				Leaders: []db.Entry{{Player: player, Score: 7, Run: 3}},
			}}})
			if err != nil {
				t.Fatal(err)
			}
		}
		ctx, stop := context.WithTimeout(t.Context(), 25*time.Hour)
		defer stop()
		s.KeepSending(ctx)
	})
	return logged.String()
}

func TestRetries(t *testing.T) {
	for _, c := range []struct{ answers, times, log string }{
		{"204", "[0s]", ""},
		{"429 30.5|200", "[0s 30.5s]", "it answered 429"},
		{"503 Sat, 01 Jan 2000 00:01:00 GMT|200", "[0s 1m0s]", "works again"},
		{"500|500|500|500|200", "[0s 2s 10s 42s 2m50s]", "it answered 500"},
		{"silence|silence|200", "[0s 12s 30s]", "in time"},
		{"400", "[0s]", "it answered 400"},
		{"429 3000|200", "[0s 10m0s]", "it answered 429"},
	} {
		server := chat{answers: strings.Split(c.answers, "|")}
		log := deliverTo(t, &server, "ann")
		if fmt.Sprint(server.times) != c.times || !strings.Contains(log, c.log) || (log == "") != (c.log == "") ||
			strings.Contains(log, "secret") {
			t.Errorf("%s: tried at %v, want %s; the log is %q", c.answers, server.times, c.times, log)
		}
	}
}

func TestAWebhookThatIsGoneHearsNoMore(t *testing.T) {
	for status, posts := range map[string]int{"404": 1, "410": 1, "400": 2} {
		server := chat{answers: []string{status}}
		log := deliverTo(t, &server, "ann", "bob")
		if len(server.bodies) != posts || strings.Contains(log, "is gone") != (posts == 1) {
			t.Errorf("after %s it had %d posts, and the log is %q", status, len(server.bodies), log)
		}
		if server.userAgent != "snake-arcade/v1.2" {
			t.Errorf("the User-Agent is %q", server.userAgent)
		}
	}
}

func TestAnEventIsTriedForADay(t *testing.T) {
	server := chat{answers: []string{"503"}}
	log := deliverTo(t, &server, "ann")
	last := server.times[len(server.times)-1]
	if last < 24*time.Hour-longestWait || last > 24*time.Hour || strings.Count(log, "\n") != 2 ||
		!strings.Contains(log, "dropped") {
		t.Errorf("the last try was after %v, and the log is %q", last, log)
	}
}

func TestANameMentionsNobody(t *testing.T) {
	server := chat{answers: []string{"200"}}
	deliverTo(t, &server, "`@everyone<!here>")
	const text = `"` + "`everyonehere`" + ` takes first place of the day in classic, with 7."`
	const want = `"content":` + text + `,"text":` + text + `,"allowed_mentions":{"parse":[]}}`
	if !strings.HasSuffix(server.bodies[0], want) {
		t.Error(server.bodies)
	}
}
