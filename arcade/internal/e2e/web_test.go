package e2e

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"html"
	"image/gif"
	"io"
	"maps"
	"net"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

// browser asks the website, and gives a status of 200 as 0.
type browser struct {
	*site
	route
	forwardedFor, host, cookie string
	header                     http.Header
}

func (s *site) browser(address string) browser {
	return browser{site: s, route: s.guest().at(address).route}
}

func (b browser) request(path string) *http.Response {
	b.Helper()
	transport := &http.Transport{DisableKeepAlives: true,
		DialContext: func(context.Context, string, string) (net.Conn, error) { return b.web.dial(b.route) }}
	request := must(http.NewRequest(http.MethodGet, "http://arcade.example"+path, nil))
	request.Host = cmp.Or(b.host, request.Host)
	request.Header.Set("X-Forwarded-For", b.forwardedFor)
	request.Header.Set("Cookie", b.cookie)
	maps.Copy(request.Header, b.header)
	response, err := transport.RoundTrip(request)
	ok(b, err)
	b.Cleanup(func() { _ = response.Body.Close() })
	return response
}

func (b browser) page(format string, args ...any) outcome {
	b.Helper()
	path := fmt.Sprintf(format, args...)
	response := b.request(path)
	defer response.Body.Close()
	if !strings.Contains(response.Header.Get("Content-Security-Policy"), "default-src 'none'") {
		b.Errorf("%s has no policy", path)
	}
	body, status := string(must(io.ReadAll(response.Body))), response.StatusCode
	if status == http.StatusOK {
		status = 0
	}
	return outcome{b.T, path, body, body, status}
}

var tags = regexp.MustCompile(`(?s)<head>.*</head>|<[^>]*>`)

// reads returns a page's words, with one space between each and the next.
func (b browser) reads(format string, args ...any) outcome {
	b.Helper()
	o := b.page(format, args...)
	o.out = strings.Join(strings.Fields(html.UnescapeString(tags.ReplaceAllString(o.out, " "))), " ")
	o.errors = o.out
	return o
}

// lacks checks that the output holds none of the texts.
func (o outcome) lacks(texts ...string) {
	o.tb.Helper()
	for _, text := range texts {
		if strings.Contains(o.out, text) {
			o.tb.Fatalf("`%.200s` has %q:\n%s", o.command, text, o.out)
		}
	}
}

// follow returns a function that gives a stream's latest event.
func (b browser) follow(path string) func() outcome {
	var mu sync.Mutex
	latest := outcome{tb: b.T, command: path}
	lines := bufio.NewScanner(b.request(path).Body) //nolint:bodyclose // closed with the test
	go func() {
		for lines.Scan() {
			mu.Lock()
			latest.out = cmp.Or(lines.Text(), latest.out)
			mu.Unlock()
		}
	}()
	return func() outcome {
		pass(3 * time.Second)
		mu.Lock()
		defer mu.Unlock()
		return latest
	}
}

func TestTheWebsiteShowsWhatAGuestSees(t *testing.T) {
	withSite(t, "--web :8080 --web-url https://arcade.example/", func(s *site) {
		b, ann, root := s.browser("203.0.113.1"), s.player("ann"), s.admin()
		b.page("/").wants(0, "ssh -p 2222 arcade.example", "SHA256:", "No scores yet", "Nobody just now")
		root.run("admin set welcome <script>alert(1)</script>").wants(0)
		root.run("admin contest cup --for 1h").wants(0)
		ann.open("contest cup").eat(3, nil).press("p", "x").shows("https://arcade.example/run/1")
		pass(time.Second)

		b.page("/").wants(0, "&lt;script&gt;alert(1)", "Type this in a terminal", `href="/contest/cup"`, `href="/player/ann"`)
		for _, path := range []string{"/contest/CUP", "/player/ANN", "/top/classic?period=week", "/screen",
			"/top/classic?date=2026-12-23"} {
			b.page("%s", path).wants(0, "ann", `href="/run/1"`)
		}
		b.page("/top/classic?date=2026-12-22").wants(0, "Nobody scored then")
		b.page("/top/versus").wants(0, "Nobody is listed")
		b.page("/contests").wants(0, "ends in")
		b.page("/screen?kiosk=1").wants(0, "contest cup")
		b.page("/run/1").wants(0, `content="https://arcade.example/run/1.gif"`, "arcade.example race 1")
		for path, command := range map[string]string{"/api/top?contest=cup": "top --contest cup", "/api/run/1": "replay 1"} {
			b.page("%s", path).wants(0, strings.TrimSpace(s.guest().run("%s --json", command).wants(0, "ann").out))
		}
		frames := decode[struct{ Frames []struct{ S int } }](b.page("/api/frames/1")).Frames
		picture := must(gif.DecodeAll(strings.NewReader(b.page("/run/1.gif").wants(0).out)))
		if frames[len(frames)-1].S != 3 || len(picture.Image) < 4 {
			s.Errorf("the run ends on %v, and its GIF has %d frames", frames[len(frames)-1], len(picture.Image))
		}

	})
}

func TestADamagedRunIsTheWebsitesFault(t *testing.T) {
	withSite(t, "--web :8080", func(s *site) {
		s.player("ann").score("classic", 1)
		must(s.sql().Exec(`UPDATE runs SET record = '{'`))
		s.browser("203.0.113.1").page("/api/frames/1").wants(http.StatusInternalServerError, "cannot be replayed")
	})
}

func TestARunThatLeavesTheBoardsLeavesTheWebsite(t *testing.T) {
	for _, removal := range []string{"admin hide 1 a bot", "admin restrict ann --for forever a bot",
		"admin ban ann --for forever a bot", "withdraw 1", "forget --confirm ann"} {
		t.Run(removal, func(t *testing.T) {
			withSite(t, "--web :8080", func(s *site) {
				b, ann := s.browser("203.0.113.1"), s.player("ann")
				ann.score("classic", 2)
				paths := []string{"/run/1", "/run/1.gif", "/api/run/1", "/api/frames/1"}
				for _, path := range append(paths, "/top/classic") {
					b.page("%s", path).wants(0)
				}
				map[bool]*user{true: s.admin(), false: ann}[strings.HasPrefix(removal, "admin")].run("%s", removal).wants(0)
				pass(2 * time.Second)
				for _, path := range paths {
					b.page("%s", path).wants(http.StatusNotFound)
				}
				b.page("/top/classic").wants(0, "No scores yet")
			})
		})
	}
}

func TestTheWebsitesLimitsFallOnTheRightAddress(t *testing.T) {
	withSite(t, "--web :8080 --proxy-from 192.0.2.0/24", func(s *site) {
		liar, proxy := s.browser("203.0.113.1"), s.browser("192.0.2.1")
		for i := range 100 {
			liar.forwardedFor = fmt.Sprint("10.0.0.", i)
			liar.follow("/events")
		}
		liar.page("/events").wants(http.StatusTooManyRequests, "Wait a few seconds")
		proxy.forwardedFor = "10.0.0.1, 203.0.113.1"
		proxy.page("/events").wants(http.StatusTooManyRequests)
		proxy.forwardedFor = "203.0.113.1:50123"
		proxy.page("/events").wants(http.StatusTooManyRequests)
		proxy.forwardedFor = "203.0.113.1, [2001:db8::1]:443"
		proxy.follow("/events")().wants(0, "data: ")

		for range 600 {
			liar.page("/contests").wants(0)
		}
		liar.page("/contests").wants(http.StatusTooManyRequests)
		proxy.page("/contests").wants(0)
		proxy.host = "x;rm"
		proxy.page("/").wants(0, "ssh -p 2222 HOST")
	})
}

func TestOneAddressCannotUseUpAnothersGIFs(t *testing.T) {
	withSite(t, "--web :8080", func(s *site) {
		ann, greedy := s.player("ann"), s.browser("203.0.113.1")
		screen := ann.open("play wrap")
		for range 16 {
			screen.eat(1, nil).press("p", "x").shows("Saved as run").press(enter)
		}
		for run := 1; run < 16; run++ {
			greedy.page("/run/%d.gif", run).wants(0)
			greedy.page("/api/frames/%d", run).wants(0)
		}
		greedy.page("/run/16.gif").wants(http.StatusTooManyRequests)
		s.browser("203.0.113.2").page("/run/16.gif").wants(0, "GIF89a")
	})
}

func TestEachErrorPageHasItsOwnStatusAndAdvice(t *testing.T) {
	withSite(t, "--web :8080", func(s *site) {
		b := s.browser("203.0.113.1")
		for advice, paths := range map[string][]string{
			"To the front page":   {"/nowhere", "/static/none.js"},
			"up to today":         {"/top/chess", "/top/classic?date=2026-12-24"},
			"withdrawn":           {"/run/2", "/run/x.gif", "/run/99999999999999999999"},
			"Only public matches": {"/match/1", "/match/1.gif"},
			"Check the spelling":  {"/player/%00%ff", "/player/%20"},
			"To the contests":     {"/contest/no"},
			"page will show it":   {"/live/bob"},
		} {
			for _, path := range paths {
				b.reads("%s", path).wants(http.StatusNotFound, advice)
			}
		}
		b.page("/api/top?limit=101").wants(http.StatusBadRequest, `{"error":"The limit cannot be`, "1 to 100")

		s.admin().run("admin block 203.0.113.1 --for 1h rude").wants(0)
		pass(time.Second)
		b.reads("/").wants(http.StatusForbidden, "Your address is blocked", "rude")
		b.page("/static/style.css").wants(0, "monospace")
	})
}

func TestABrowserIsNotSentWhatItHasOrCannotRead(t *testing.T) {
	withSite(t, "--web :8080", func(s *site) {
		b := s.browser("203.0.113.1")
		s.admin().run("admin contest cup --for 1h").wants(0)
		ask := func(path, name, value string) (int, http.Header) {
			b.header = http.Header{name: {value}}
			response := b.request(path)
			defer response.Body.Close()
			return response.StatusCode, response.Header
		}
		for _, path := range []string{"/", "/contest/cup", "/screen", "/static/board.js"} {
			for accepted, want := range map[string]string{"br, gzip": "gzip", "gzip;q=0": ""} {
				if _, header := ask(path, "Accept-Encoding", accepted); header.Get("Content-Encoding") != want {
					s.Errorf("%s for %q has %v", path, accepted, header)
				}
			}
			_, header := ask(path, "Accept", "*/*")
			pass(3 * time.Second)
			if status, _ := ask(path, "If-None-Match", header.Get("ETag")); status != http.StatusNotModified {
				s.Errorf("%s, unchanged, answers %d", path, status)
			}
		}
	})
}

func TestALinkUnfurlsWithItsQueryAndTheWholeBoard(t *testing.T) {
	withSite(t, "--web :8080 --web-url https://arcade.example", func(s *site) {
		b := s.browser("203.0.113.1")
		s.player("ann").score("wrap", 1)
		b.page("/run/01").wants(0, `"og:type" content="website"`, `"twitter:card" content="summary"`,
			`"og:url" content="https://arcade.example/run/1"`)
		b.page("/top/WRAP?utm=x&date=yesterday").
			wants(0, `"og:url" content="https://arcade.example/top/wrap?date=2026-12-22"`)
	})
}

func TestAProxyThatIsNotBelievedIsLoggedOnce(t *testing.T) {
	withSite(t, "--web :8080", func(s *site) {
		for i, address := range []string{"203.0.113.1", "10.0.0.5", "10.0.0.5"} {
			b := s.browser(address)
			b.forwardedFor = "198.51.100.1"
			b.page("/").wants(0)
			if got := strings.Count(s.log.String(), "--proxy-from"); got != min(i, 1) {
				s.Errorf("after request %d the log has %d warnings", i, got)
			}
		}
	})
}
