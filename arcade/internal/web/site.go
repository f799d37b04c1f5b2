// Package web is the read-only website: leaderboards, players, replays and live games. It calls the services as a
// guest, so it can show only what a guest may see. A closed arcade shows that only to its members.
package web

import (
	"cmp"
	"context"
	"embed"
	"html/template"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/service/contests"
	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/engine"
)

//go:embed templates static
var files embed.FS

// Options are a site's parts.
type Options struct {
	Node     *node.Node
	Access   *access.Guard
	Boards   *boards.Service
	Contests *contests.Service
	Runs     *runs.Service
	// URL is the site's public address and Advertise the SSH server's. Without them, a request's own host stands in.
	URL, Advertise string
	SSHPort        int
	HostKey        string
	// Proxies are the addresses whose X-Forwarded-For header is believed.
	Proxies []netip.Prefix
	// LimitAddresses is false to lift the limits on each address.
	LimitAddresses bool
}

// Site serves the pages.
type Site struct {
	Options
	server http.Server
	limits
	// templates are parsed on first use, as a server may have no website.
	templates  func() *template.Template
	pages      pageCache
	renderings renderCache
	feeds      feeds
	gameList   gameList
	// life ends at Close, which stops the feeds.
	life context.Context
	end  context.CancelFunc
}

// guest is the actor of every call that the site makes to a service.
var guest identity.Actor

// New returns a site that is ready to serve.
func New(options Options) *Site {
	s := &Site{Options: options, limits: newLimits(options.LimitAddresses)}
	s.templates = sync.OnceValue(s.parseTemplates)
	s.feeds.byName = map[string]*feed{}
	s.life, s.end = context.WithCancel(context.Background())
	inside := http.NewServeMux()
	for _, page := range s.routes() {
		inside.HandleFunc("GET "+page.pattern, s.serve(page))
	}
	inside.Handle("GET /top", http.RedirectHandler("/top/"+string(engine.Classic), http.StatusFound))
	inside.HandleFunc("GET /events", s.stream)
	inside.HandleFunc("GET /events/{name}", s.stream)
	routes := http.NewServeMux()
	routes.Handle("/", s.membersOnly(inside))
	routes.Handle("GET /static/{file}", http.FileServerFS(files))
	routes.HandleFunc("GET "+access.PassPath+"{pass}", s.enter)
	s.server = http.Server{
		Handler:        s.guard(routes),
		ReadTimeout:    readTimeout,
		WriteTimeout:   writeTimeout,
		IdleTimeout:    idleTimeout,
		MaxHeaderBytes: maxHeaderBytes,
		ConnState:      s.countConnection,
		ErrorLog:       log.New(io.Discard, "", 0), // Its lines would hold clients' addresses.
	}
	return s
}

// Serve answers until [Site.Close].
func (s *Site) Serve(listener net.Listener) { _ = s.server.Serve(listener) }

// Close ends every connection. Browsers reconnect their streams by themselves.
func (s *Site) Close() {
	s.end()
	_ = s.server.Close()
	s.feeds.running.Wait()
}

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard is the middleware of every request. It recovers from panics, sets the security headers, and refuses addresses
// that are blocked or over their rate.
func (s *Site) guard(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		defer func() {
			if cause := recover(); cause != nil {
				s.Node.ReportPanic(cause)
				s.refuse(w, r, errBroken)
			}
		}()
		header := w.Header()
		header.Set("Content-Security-Policy", contentSecurityPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cache-Control", "no-cache") // A browser must not go on showing a run that has been hidden.
		address := s.addressOf(r)
		if !s.requests.Allow(address) {
			s.refuse(w, r, errTooMany)
			return
		}
		if err := s.Access.CheckAddress(r.Context(), identity.Actor{Address: address}); err != nil {
			s.refuse(w, r, problem{refusal.Denied, "Blocked", s.Node.Explain(err)})
			return
		}
		next.ServeHTTP(w, r)
	}
}

// addressOf returns the client's address. It reads X-Forwarded-For from the end, and believes an entry only if one of
// our proxies added it.
func (s *Site) addressOf(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // A TCP listener's addresses always parse.
	address := peer.Addr().Unmap().WithZone("")
	forwardedFor := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
	for _, hop := range slices.Backward(strings.Split(forwardedFor, ",")) {
		forwarded, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !s.isProxy(address) {
			break
		}
		address = forwarded.Unmap().WithZone("")
	}
	return address
}

func (s *Site) isProxy(address netip.Addr) bool {
	return slices.ContainsFunc(s.Proxies, func(p netip.Prefix) bool { return p.Contains(address) })
}

// plainHost matches a host and port with nothing that a shell would act on, since visitors paste the ssh command.
var plainHost = regexp.MustCompile(`^(\w[\w.-]*|\[[0-9a-fA-F:]+\])(:\d{1,5})?$`)

// addresses returns the site's own URL, and the arguments to ssh that reach the arcade.
func (s *Site) addresses(r *http.Request) (site, destination string) {
	site = s.URL
	if site == "" && plainHost.MatchString(r.Host) {
		site = "http://" + r.Host
	}
	public, _ := url.Parse(site) // Both the flag and the request's host have been checked.
	host := net.JoinHostPort(cmp.Or(public.Hostname(), "HOST"), strconv.Itoa(s.SSHPort))
	return site, wording.Destination(cmp.Or(s.Advertise, host))
}
