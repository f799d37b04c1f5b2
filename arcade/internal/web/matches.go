package web

import (
	"fmt"
	"net/http"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

type matchPage struct {
	db.Match
	Title, Places string
}

func (s *Site) findMatch(r *http.Request) (db.Match, error) {
	id, _, err := parseGamePath(r, "match")
	if err != nil {
		return db.Match{}, err
	}
	return s.Runs.MatchResult(r.Context(), guest, db.MatchID(id))
}

func (s *Site) match(r *http.Request) (response, error) {
	match, err := s.findMatch(r)
	if err != nil {
		return response{}, err
	}
	page := matchPage{Match: match, Title: fmt.Sprint("Match ", match.ID), Places: wording.MatchPlaces(match)}
	if match.Final != "" {
		page.Title = game.FinalOf(match.Final)
	}
	return render(s, r, "match", page.Title+": "+page.Places, page)
}

func (s *Site) matchFrames(r *http.Request) (response, error) {
	shown, err := s.findMatch(r)
	if err != nil {
		return response{}, err
	}
	return s.renderOnce(r, fmt.Sprintln(shown.ID.Game(), wording.MatchPlaces(shown)), func() (response, error) {
		match, err := s.Runs.Match(r.Context(), guest, shown.ID)
		if err != nil {
			return response{}, err
		}
		return asJSON(replayOf(match.Recording(), "", match.Final), nil)
	})
}
