package web

import (
	"fmt"
	"net/http"
	"strings"
)

const runPattern = "/run/{id}"

// route is a page or an API call whose responses are cached.
type route struct {
	pattern string
	answer  func(*http.Request) (response, error)
	// cacheKey returns all of a request that its response depends on, in one form however the request was spelt.
	cacheKey func(*http.Request) string
}

func (s *Site) routes() []route {
	return []route{
		{"/{$}", s.front, noKey},
		{"/top/{mode}", s.top, boardKey},
		{"/contests", s.contests, noKey},
		{"/contest/{name}", s.top, boardKey},
		{"/player/{name}", s.player, nameKey},
		{runPattern, s.run, runKey},
		{"/live", s.live, noKey},
		{"/live/{name}", s.live, nameKey},
		{"/screen", s.screen, boardKey},
		{"/api/top", s.apiTop, boardKey},
		{"/api/run/{id}", s.apiRun, runKey},
		{"/api/frames/{id}", s.frames, runKey},
		{"/", noSuchPage, noKey},
	}
}

func noKey(*http.Request) string { return "" }

func nameKey(r *http.Request) string { return strings.ToLower(r.PathValue("name")) }

func runKey(r *http.Request) string { return fmt.Sprintln(parseRunPath(r)) }

func boardKey(r *http.Request) string {
	asked, err := readBoardRequest(r, 0)
	board := strings.ToLower(fmt.Sprintf("%#v", asked)) // A contest's name may be in any letter case.
	return fmt.Sprintf("%s %#v %t", board, err, namesBoard(r))
}
