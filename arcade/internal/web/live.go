package web

import (
	"fmt"
	"net/http"

	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
)

type livePage struct {
	// Name is whom the page follows, if anyone.
	Name, Title string
	// Ending is for a browser without scripts. It is nil while there is a game.
	Ending *ending
}

// live shows a player's game. Without a name it follows a final, or else the best game, as the projector does.
func (s *Site) live(r *http.Request) (response, error) {
	page := livePage{Name: asName(r.PathValue("name"))}
	games := s.liveGames()
	switch page.Name {
	case "":
		page.Title = "Playing now"
	case presence.FinalHandle:
		if games.final.Final == "" {
			return response{}, noGameToWatch("No final has been called.", "When one is, this page will show it.")
		}
		page.Title = "The final"
	default:
		live, isPlaying := presence.GameOf(page.Name, games.all)
		view := s.newViewing(r.Context())
		last, hasPlayed := view.lastEnding(page.Name)
		if !isPlaying && !hasPlayed {
			text := fmt.Sprintf("%.40q has none just now.", page.Name)
			return response{}, noGameToWatch(text, "If they start one, this page will show it.")
		}
		if hasPlayed && !live.Phase.InProgress() {
			page.Ending = new(endingOf(last))
		}
		page.Title = page.Name
	}
	return render(s, r, "live", page.Title+", live", page)
}

func noGameToWatch(text, promise string) problem {
	return problem{Code: refusal.NotFound, Title: "No game to watch",
		Text: text, advice: linkTo("/", "See who is playing", promise), Temporary: true}
}
