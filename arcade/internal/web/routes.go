package web

import (
	"fmt"
	"net/http"
	"strings"
)

const runPattern = "/run/{id}"

// route is a kind of answer.
type route struct {
	pattern string
	answer  func(*http.Request) (response, error)
	// subject is all of a request that its answer depends on. Requests that agree in it share one, however they are spelt.
	subject func(*http.Request) string
}

func (s *Site) routes() []route {
	return []route{
		{"/{$}", s.front, aboutNothing},
		{"/top/{mode}", s.top, aboutBoard},
		{"/contests", s.contests, aboutNothing},
		{"/contest/{name}", s.top, aboutBoard},
		{"/player/{name}", s.player, aboutName},
		{runPattern, s.run, aboutRun},
		{"/live/{name}", s.live, aboutName},
		{"/screen", s.screen, aboutBoard},
		{"/api/top", s.apiTop, aboutBoard},
		{"/api/run/{id}", s.apiRun, aboutRun},
		{"/api/frames/{id}", s.frames, aboutRun},
		{"/", noSuchPage, aboutNothing},
	}
}

func aboutNothing(*http.Request) string { return "" }

func aboutName(r *http.Request) string { return strings.ToLower(r.PathValue("name")) }

func aboutRun(r *http.Request) string { return fmt.Sprintln(runIn(r)) }

func aboutBoard(r *http.Request) string {
	q, err := readQuery(r, 0)
	q.Contest = strings.ToLower(q.Contest)
	return fmt.Sprintf("%#v %#v %t", q, err, namesBoard(r))
}
