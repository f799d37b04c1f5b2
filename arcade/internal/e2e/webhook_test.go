package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

func TestTheWebhookHearsOfAFirstPlaceAndAResult(t *testing.T) {
	t.Parallel()
	posts := make(chan string, 10)
	chat := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		posts <- string(must(io.ReadAll(r.Body)))
	}))
	defer chat.Close()
	want := func(texts ...string) {
		t.Helper()
		select {
		case post := <-posts:
			outcome{tb: t, command: "the webhook", out: post}.wants(0, texts...)
		case <-time.After(time.Minute):
			t.Fatal("no POST with", texts)
		}
	}
	data := t.TempDir()
	ann := startDaemon(t, data, "--data", data, "--webhook", chat.URL, "--web-url", "https://arcade.example").user("ann")
	admin := adminOf(t, data)
	ann.run("name ann").wants(0)
	admin("contest cup --for 1h")
	if player := ann.attach(ann.connect(), plainTerminal, "play wrap"); !player.finishRun() {
		t.Fatal(player.text())
	}
	want(`"event":"first-place"`, "`ann` takes first place of all time in wrap", "https://arcade.example/run/1")
	admin("end-contest cup")
	want(`"event":"contest-result"`, "`cup` is over, and nobody scored")
}
