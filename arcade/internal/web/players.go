package web

import (
	"net/http"
	"net/url"
)

func (s *Site) player(r *http.Request) (response, error) {
	name := asName(r.PathValue("name"))
	if name == "" { // The service would take that for the caller's own profile.
		return noSuchPage(r)
	}
	profile, err := s.Boards.Profile(r.Context(), guest, name)
	if err != nil {
		return response{}, err
	}
	return render(s, r, "player", profile.Player, profile)
}

// lookUpPlayer answers the form on the front page.
func lookUpPlayer(w http.ResponseWriter, r *http.Request) {
	address := "/"
	if name := asName(r.URL.Query().Get("name")); name != "" {
		address = "/player/" + url.PathEscape(name)
	}
	http.Redirect(w, r, address, http.StatusSeeOther)
}
