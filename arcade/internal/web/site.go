// Package web is the read-only website: leaderboards, players, replays and live games. It calls the services as a
// guest, so it can show only what a guest may see. A closed arcade shows that only to its members.
package web

import (
	"context"
	"html/template"
	"io"
	"log"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/service/contests"
	"arcade.example/snake/arcade/internal/service/runs"
)

// Options are a site's parts.
type Options struct {
	Node     *node.Node
	Access   *access.Guard
	Boards   *boards.Service
	Contests *contests.Service
	Runs     *runs.Service
	Log      *slog.Logger
	// URL is the site's public address and Advertise the SSH server's. Without them, a request's own host stands in.
	URL, Advertise string
	SSHPort        int
	HostKey        string
	// Proxies are the addresses whose X-Forwarded-For header is believed. Serve may add loopback.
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
	templates func() *template.Template
	// warnOfProxy logs that once.
	warnOfProxy func()
	pages       pageCache
	renderings  renderCache
	feeds       feeds
	gameList    sharedGameList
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
	s.warnOfProxy = sync.OnceFunc(func() {
		s.Log.Warn("the website ignores a proxy's X-Forwarded-For, so all its visitors share one address's limits and blocks",
			"advice", "name the proxy in --proxy-from")
	})
	s.feeds.byName = map[string]*feed{}
	s.life, s.end = context.WithCancel(context.Background())
	s.server = http.Server{
		Handler:        s.protect(s.handler()),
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
func (s *Site) Serve(listener net.Listener) {
	s.Proxies = slices.Concat(s.Proxies, impliedProxies(listener))
	_ = s.server.Serve(listener)
}

// Close ends every connection. Browsers reconnect their streams by themselves.
func (s *Site) Close() {
	s.end()
	_ = s.server.Close()
	s.feeds.running.Wait()
}

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// protect is the middleware of every request. It recovers from panics, and sets the security headers.
func (s *Site) protect(next http.Handler) http.HandlerFunc {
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
		next.ServeHTTP(w, r)
	}
}

// guard refuses addresses that are blocked or over their rate.
func (s *Site) guard(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		address := s.addressOf(r)
		if !s.requests.Allow(address) {
			s.refuse(w, r, errTooMany)
			return
		}
		if err := s.Access.CheckAddress(r.Context(), identity.Actor{Address: address}); err != nil {
			s.refuse(w, r, s.blocked(err))
			return
		}
		next.ServeHTTP(w, r)
	}
}
