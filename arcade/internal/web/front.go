package web

import (
	"net/http"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

const (
	frontContests = 2
	contestRows   = 10
	leaderRows    = 3
	gamesShown    = 8
)

type frontPage struct {
	Welcome  string
	Final    *finalNews
	Contests []table
	Today    []table
	// Games are the best of those that are Playing.
	Games   []presence.LiveGame
	Playing int
}

// finalNews is a final that has been called, and how it stands.
type finalNews struct{ Title, State string }

func (s *Site) front(r *http.Request) (response, error) {
	bulletin := s.Node.Roster.Bulletin()
	page := frontPage{Welcome: bulletin.Welcome, Final: newsOf(bulletin.Final)}
	featured, err := s.Contests.Featured(r.Context())
	if err != nil {
		return response{}, err
	}
	for _, contest := range featured[:min(len(featured), frontContests)] {
		top, err := s.readTable(r.Context(), boards.OfContest(contest.Name), db.First(contestRows))
		if err != nil {
			return response{}, err
		}
		page.Contests = append(page.Contests, top)
	}
	for _, mode := range engine.Modes() {
		top, err := s.readTable(r.Context(), boards.OfMode{Mode: mode, Period: db.PeriodDay}, db.First(leaderRows))
		if err != nil {
			return response{}, err
		}
		page.Today = append(page.Today, top)
	}
	games := s.liveGames().inProgress
	page.Games = games[:min(len(games), gamesShown)]
	page.Playing = len(games)
	return render(s, r, "front", "Snake over SSH", page)
}

// newsOf returns nil if there is no final.
func newsOf(final *versus.Final) *finalNews {
	if final == nil {
		return nil
	}
	source := final.Live().Watch()
	defer source.Close()
	frame, _ := source.Next(time.Now(), game.Size{})
	switch frame.Phase {
	case game.Waiting:
		return &finalNews{frame.Title(), "about to start"}
	case game.Over:
		return &finalNews{frame.Title(), endingOf(frame).String()}
	default:
		return &finalNews{frame.Title(), "being played"}
	}
}
