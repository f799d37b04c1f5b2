package web

import (
	"bytes"
	"fmt"
	"html/template"
	"net/http"
	"time"

	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

const htmlType = "text/html; charset=utf-8"

func (s *Site) parseTemplates() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"points":   wording.Points,
		"pointsOf": db.PointsOf,
		"rating":   wording.Rating,
		"place":    wording.Rank,
		"when":     func(t time.Time) string { return s.Access.Zone().Stamp(t) },
		"zone":     s.Access.Zone,
		"clock":    contestClock,
		"first":    wording.ContestLeaders,
		"modes":    wording.LeaderboardNames,
	}).ParseFS(files, "templates/*.html"))
}

// page is what every template gets.
type page[T any] struct {
	Title, Path string
	Site, SSH   string
	HostKey     string
	// Of is what this page is about.
	Of T
}

func fill[T any](s *Site, r *http.Request, name, title string, of T) ([]byte, error) {
	p := page[T]{Title: title, Path: r.URL.Path, HostKey: s.HostKey, Of: of}
	p.Site, p.SSH = s.addresses(r)
	var body bytes.Buffer
	err := s.templates().ExecuteTemplate(&body, name, p)
	return body.Bytes(), err
}

func render[T any](s *Site, r *http.Request, name, title string, of T) (response, error) {
	body, err := fill(s, r, name, title, of)
	return compressed(htmlType, body), err
}

// clock is a contest's state in words, and the seconds until that state changes. The page's script counts them down.
type clock struct {
	Words   string
	Seconds int
}

// Left gives Seconds as hours, minutes and seconds.
func (c clock) Left() string {
	return fmt.Sprintf("%d:%02d:%02d", c.Seconds/3600, c.Seconds/60%60, c.Seconds%60)
}

func contestClock(c db.ContestResult) clock {
	switch c.State {
	case db.Running:
		return clock{"ends in", int(time.Until(c.Ends).Seconds()) + 1}
	case db.Upcoming:
		return clock{"starts in", int(time.Until(c.Starts).Seconds()) + 1}
	default:
		return clock{Words: wording.ContestOutcome(c)}
	}
}
