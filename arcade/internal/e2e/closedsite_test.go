package e2e

import (
	"net/http"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

const closedSite = "--web :80 --web-url https://arcade.example"

func (u *user) webLink() string {
	u.Helper()
	return strings.TrimPrefix(strings.TrimSpace(u.run("web").wants(0).out), "https://arcade.example")
}

// enteredBy returns the browser after it has followed a member's link.
func (b browser) enteredBy(member *user) browser {
	b.Helper()
	response := b.request(member.webLink())
	defer response.Body.Close()
	cookies := response.Cookies()
	if response.StatusCode != http.StatusSeeOther || len(cookies) != 1 {
		b.Fatalf("the link gave %s, with %v", response.Status, cookies)
	}
	if c := cookies[0]; !c.HttpOnly || !c.Secure || c.SameSite != http.SameSiteLaxMode || c.MaxAge <= 0 {
		b.Errorf("the cookie is %v", c)
	}
	b.cookie = cookies[0].Name + "=" + cookies[0].Value
	return b
}

func TestAClosedArcadesWebsiteIsForItsMembers(t *testing.T) {
	withMembers(t, closedSite, []string{memberLine("ann", "ann")}, func(s *site) {
		ann := s.stranger("ann")
		ann.score("classic", 2)
		ann.open("play wrap").cruise()
		outsider := s.browser("203.0.113.9")
		member := outsider.enteredBy(ann)
		forger := member
		forger.cookie = strings.Replace(member.cookie, "=", "=AAAA", 1)
		for _, path := range []string{
			"/", "/top/classic", "/contests", "/player/ann", "/run/1", "/run/1.gif", "/live", "/live/ann", "/screen",
			"/api/top", "/api/run/1", "/api/frames/1",
		} {
			member.page("%s", path).wants(0) // The page is now in the cache.
			for _, b := range []browser{outsider, forger} {
				if o := b.page("%s", path).wants(http.StatusForbidden, "arcade.example web"); strings.Contains(o.out, ">ann<") {
					s.Errorf("%s shows %s", path, o.out)
				}
			}
		}
		link := ann.webLink()
		for _, path := range []string{"/events", "/events/ann", "/top", "/nothing", "/enter/x", link[:len(link)-4]} {
			outsider.page("%s", path).wants(http.StatusForbidden)
		}
		outsider.page("/static/style.css").wants(0)
		response := member.request("/")
		defer response.Body.Close()
		if !strings.Contains(response.Header.Get("Cache-Control"), "private") || len(response.Cookies()) > 0 {
			s.Errorf("a page has the headers %v", response.Header)
		}
	})
}

func TestALinkWorksForAsLongAsItsMemberCouldConnect(t *testing.T) {
	lines := []string{memberLine("ann", "ann"), memberLine("bob", "bob"), authorityLine("")}
	withMembers(t, closedSite, lines, func(s *site) {
		brief := signed(keyNamed("cat"), keyNamed("authority"), func(c *gossh.Certificate) {
			c.ValidPrincipals = []string{"cat"}
			c.ValidBefore = c.ValidAfter + 30
		})
		b := s.browser("203.0.113.9")
		ann, bob, cat := b.enteredBy(s.stranger("ann")), b.enteredBy(s.stranger("bob")), b.enteredBy(s.holder(brief))
		dan, root := b.enteredBy(s.holder(issued("dan", "dan"))), b.enteredBy(s.admin())
		stream := ann.follow("/events")

		s.saveMembers(lines[1:]...)
		ann.page("/").wants(http.StatusForbidden)
		s.stranger("bob").open("play wrap").cruise()
		stream().wants(0, "No game just now")
		s.admin().run("admin ban bob --for 1d rude").wants(0)
		bob.page("/").wants(http.StatusForbidden)
		s.stranger("bob").run("web").wants(1, "banned")
		cat.page("/").wants(0)
		pass(30 * time.Second)
		cat.page("/").wants(http.StatusForbidden)
		dan.page("/").wants(0)

		s.saveMembers(lines[0])
		dan.page("/").wants(http.StatusForbidden)
		ann.page("/").wants(0)
		root.page("/").wants(0)
		s.saveAdmins()
		root.page("/").wants(http.StatusForbidden)
	})
}

func TestWebPrintsAnOpenArcadesAddress(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.guest().run("web").wants(1, "no website")
		s.reopen(0, closedSite)
		s.guest().run("web --json").wants(0, `{"url":"https://arcade.example"}`)
		response := s.successor.browser("203.0.113.9").request("/enter/old")
		defer response.Body.Close()
		if response.StatusCode != http.StatusSeeOther || len(response.Cookies()) > 0 {
			s.Errorf("an old link gave %s, with %v", response.Status, response.Cookies())
		}
	})
}
