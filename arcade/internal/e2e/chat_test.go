package e2e

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// chat is a webhook's other end for a test on a fake clock, where no real socket can be used.
type chat struct {
	testing.TB
	mu     sync.Mutex
	events []chatEvent
	// down has it answer 503, and hear nothing.
	down atomic.Bool
}

type chatEvent struct {
	Event, Period, Text string
	Winners             []string
	Corrects            bool
}

// chats has each under its host's name.
var chats sync.Map

// chatRouter takes the requests for those hosts, and leaves the rest to the network.
type chatRouter struct{}

func init() { http.DefaultTransport.(*http.Transport).RegisterProtocol("http", chatRouter{}) }

func (chatRouter) RoundTrip(r *http.Request) (*http.Response, error) {
	found, isChat := chats.Load(r.URL.Host)
	if !isChat {
		return nil, http.ErrSkipAltProtocol
	}
	c := found.(*chat)
	if c.down.Load() {
		return &http.Response{StatusCode: http.StatusServiceUnavailable, Body: http.NoBody}, nil
	}
	var event chatEvent
	err := json.NewDecoder(r.Body).Decode(&event)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.events = append(c.events, event)
	return httptest.NewRecorder().Result(), err
}

// newChat returns one, and the flags that give a site its webhook and a website.
func newChat(t *testing.T) (c *chat, flags string) {
	c = &chat{TB: t}
	host := strings.ToLower(rand.Text()) + ".invalid"
	chats.Store(host, c)
	t.Cleanup(func() { chats.Delete(host) })
	return c, "--web :8080 --webhook http://" + host
}

// withChat is withSite for a site that has a chat. The flags give another node the same.
func withChat(t *testing.T, test func(s *site, c *chat, flags string)) {
	inBubble(t, func(t *testing.T) {
		c, flags := newChat(t)
		test(serve(t, newData(t), flags), c, flags)
	})
}

// hears gives news time to arrive, and checks the events of one kind that have since the last call.
func (c *chat) hears(kind string, want ...string) {
	c.Helper()
	pass(5 * time.Second)
	c.mu.Lock()
	defer c.mu.Unlock()
	var got []string
	for _, e := range c.events {
		if e.Event != kind {
			continue
		}
		got = append(got, strings.TrimSpace(fmt.Sprint(e.Period, " ", e.Winners)))
		if e.Corrects {
			got[len(got)-1] += " corrects"
		}
		for _, name := range e.Winners {
			if !strings.Contains(e.Text, name) || e.Corrects != strings.HasPrefix(e.Text, "Correction") {
				c.Errorf("the text does not say the same: %+v", e)
			}
		}
	}
	c.events = nil
	if !slices.Equal(got, want) {
		c.Errorf("the chat heard %q, want %q", got, want)
	}
}
