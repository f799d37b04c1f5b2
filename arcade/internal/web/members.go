package web

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/access"
)

const (
	passCookie = "arcade"
	// cookieLife is the longest that browsers allow. The pass itself decides how long it works.
	cookieLife = 400 * 24 * time.Hour
	// passCheckGap is how often a stream looks whether its viewer may still see it.
	passCheckGap = time.Second
)

// membersOnly is the middleware of all but the static files, and of the way in.
func (s *Site) membersOnly(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !s.admits(r) {
			s.refuse(w, r, s.closedTo(r))
			return
		}
		if s.Access.Closed() {
			w.Header().Set("Cache-Control", "private, no-cache")
		}
		next.ServeHTTP(w, r)
	}
}

func (s *Site) admits(r *http.Request) bool {
	if !s.Access.Closed() {
		return true
	}
	cookie, err := r.Cookie(passCookie)
	return err == nil && s.Access.Honours(r.Context(), access.Pass(cookie.Value))
}

// enter has the browser remember the pass in a member's link, and takes it out of the address bar.
func (s *Site) enter(w http.ResponseWriter, r *http.Request) {
	pass := r.PathValue("pass")
	if s.Access.Closed() {
		if !s.Access.Honours(r.Context(), access.Pass(pass)) {
			s.refuse(w, r, s.closedTo(r))
			return
		}
		http.SetCookie(w, &http.Cookie{ //nolint:gosec // A site that has no TLS would never get a Secure one back.
			Name:     passCookie,
			Value:    pass,
			Path:     "/",
			MaxAge:   int(cookieLife.Seconds()),
			HttpOnly: true,
			Secure:   strings.HasPrefix(s.URL, "https:"),
			SameSite: http.SameSiteLaxMode,
		})
	}
	w.Header().Set("Cache-Control", "no-store")
	http.Redirect(w, r, "/", http.StatusSeeOther)
}

func (s *Site) closedTo(r *http.Request) problem {
	_, destination := s.addresses(r)
	return problem{
		Code:  refusal.Denied,
		Title: "This arcade is closed",
		Text:  fmt.Sprintf("It is only for its members. To become one, ask %s.", s.Access.WhomToAsk()),
		advice: advice{
			Advice:  "If you are one, this prints a link that lets you in:",
			Command: "ssh " + destination + " web",
		},
		Temporary: true,
	}
}
