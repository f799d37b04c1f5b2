package web

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/service/contests"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

const (
	pageRows   = 100
	screenRows = 10
	gamesShown = 8
)

// boardRequest is what a URL asks for: the versus ratings, or else a board of runs.
type boardRequest struct {
	ratings bool
	query   boards.Query
	limit   int
}

// readBoardRequest reads the options of the command `top` from the path and the query. rows is the default limit.
func readBoardRequest(r *http.Request, rows int) (boardRequest, error) {
	values := r.URL.Query()
	contest := asText(cmp.Or(r.PathValue("name"), values.Get("contest")))
	name := cmp.Or(r.PathValue("mode"), values.Get("mode"), string(engine.Classic))
	ratings := contest == "" && strings.EqualFold(name, string(game.Versus))
	mode, err := engine.ParseMode(name)
	if err != nil && !ratings {
		return boardRequest{}, refusal.New(refusal.NotFound, "there is no mode %.20q", name)
	}
	period, day, err := readPeriod(values)
	if err != nil {
		return boardRequest{}, err
	}
	if text := values.Get("limit"); text != "" {
		if rows, err = strconv.Atoi(text); err != nil || rows < 1 || rows > pageRows {
			return boardRequest{}, badRequest("A limit is 1 to %d.", pageRows)
		}
	}
	switch {
	case ratings:
		return boardRequest{ratings: true, limit: rows}, nil
	case contest != "":
		return boardRequest{query: boards.OfContest(contest), limit: rows}, nil
	}
	return boardRequest{query: boards.OfMode{Mode: mode, Period: period, Day: day}, limit: rows}, nil
}

// readPeriod returns a zero period or day where the query gives none.
func readPeriod(values url.Values) (db.Period, db.Day, error) {
	period := db.Period(strings.Replace(strings.ToLower(values.Get("period")), "today", string(db.PeriodDay), 1))
	if period != "" && !slices.Contains(db.Periods(), period) {
		return "", 0, badRequest("A period is all, week or day.")
	}
	if values.Get("date") == "" {
		return period, 0, nil
	}
	date, err := time.Parse(time.DateOnly, values.Get("date"))
	if err != nil || date.Year() < 2000 {
		return "", 0, badRequest("Write a date as in 2026-12-01.")
	}
	return cmp.Or(period, db.PeriodDay), db.DayOf(date), nil
}

func (s *Site) apiTop(r *http.Request) (response, error) {
	asked, err := readBoardRequest(r, screenRows)
	if err != nil {
		return response{}, err
	}
	if asked.ratings {
		return asJSON(s.Boards.Ratings(r.Context(), guest, asked.limit))
	}
	return asJSON(s.Boards.Top(r.Context(), guest, asked.query, asked.limit))
}

// board is a leaderboard with the dates of the boards before and after it. A date is empty if there is no such board.
type board struct {
	boards.Leaderboard
	Earlier, Later string
}

func (s *Site) top(r *http.Request) (response, error) {
	asked, err := readBoardRequest(r, pageRows)
	if err != nil {
		return response{}, err
	}
	if asked.ratings {
		ratings, err := s.Boards.Ratings(r.Context(), guest, asked.limit)
		if err != nil {
			return response{}, err
		}
		return render(s, r, "ratings", "Versus ratings", ratings)
	}
	top, err := s.Boards.Top(r.Context(), guest, asked.query, asked.limit)
	if err != nil {
		return response{}, err
	}
	if top.Contest != nil {
		return render(s, r, "contest", top.Contest.Name, top)
	}
	shown := board{Leaderboard: top, Earlier: top.Scope.Shifted(-1).Date()}
	if !top.Scope.Holds(db.DayOf(time.Now())) {
		shown.Later = top.Scope.Shifted(+1).Date()
	}
	return render(s, r, "top", fmt.Sprint("Leaderboard: ", top.Mode), shown)
}

func (s *Site) contests(r *http.Request) (response, error) {
	const maxListed = 50
	contests, err := s.Contests.List(r.Context(), guest, maxListed)
	if err != nil {
		return response{}, err
	}
	return render(s, r, "contests", "Contests", contests)
}

// asText replaces bad UTF-8 and NUL, which PostgreSQL rejects.
func asText(name string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(name, "\x00", "?"), "?")
}

func (s *Site) player(r *http.Request) (response, error) {
	profile, err := s.Boards.Profile(r.Context(), guest, asText(r.PathValue("name")))
	if err != nil {
		return response{}, err
	}
	return render(s, r, "player", profile.Player, profile)
}

// featured returns the board of the contest whose final is on, or else of one that is running, or else of the next, or
// else of one that has just ended. It returns nil if there is no such contest.
func (s *Site) featured(ctx context.Context, rows int) (*boards.Leaderboard, error) {
	var name string
	bulletin := s.Node.Roster.Bulletin()
	switch contests := contests.Featured(bulletin.Contests, time.Now()); {
	case bulletin.Final != nil:
		name = bulletin.Final.Contest
	case len(contests) > 0:
		name = contests[0].Name
	default:
		return nil, nil
	}
	top, err := s.Boards.Top(ctx, guest, boards.OfContest(name), rows)
	return &top, err
}

func (s *Site) front(r *http.Request) (response, error) {
	const rows = 3
	var front struct {
		Contest *boards.Leaderboard
		Today   []boards.Leaderboard
		Games   []presence.LiveGame
		Playing int
		Welcome string
	}
	for _, mode := range engine.Modes() {
		top, err := s.Boards.Top(r.Context(), guest, boards.OfMode{Mode: mode, Period: db.PeriodDay}, rows)
		if err != nil {
			return response{}, err
		}
		front.Today = append(front.Today, top)
	}
	games, playing := s.liveGames()
	front.Games = games[:min(playing, gamesShown)]
	front.Playing = playing
	front.Welcome = s.Node.Roster.Bulletin().Welcome
	var err error
	if front.Contest, err = s.featured(r.Context(), screenRows); err != nil {
		return response{}, err
	}
	return render(s, r, "front", "Snake over SSH", front)
}

// namesBoard reports whether the query asks for a particular board.
func namesBoard(r *http.Request) bool {
	return slices.ContainsFunc([]string{"mode", "period", "date", "contest"}, func(name string) bool {
		return r.URL.Query().Get(name) != ""
	})
}

// screenBoard returns the featured contest's board, unless the query asks for another board.
func (s *Site) screenBoard(r *http.Request) (*boards.Leaderboard, error) {
	asked, err := readBoardRequest(r, screenRows)
	if err != nil {
		return nil, err
	}
	if asked.ratings {
		return nil, badRequest("The screen shows a solo mode or a contest.")
	}
	if !namesBoard(r) {
		featured, err := s.featured(r.Context(), screenRows)
		if featured != nil || err != nil {
			return featured, err
		}
	}
	top, err := s.Boards.Top(r.Context(), guest, asked.query, asked.limit)
	return &top, err
}

func (s *Site) screen(r *http.Request) (response, error) {
	var screen struct {
		Board *boards.Leaderboard
		// Replay is the run to show while nobody is playing.
		Replay db.RunID
	}
	var err error
	if screen.Board, err = s.screenBoard(r); err != nil {
		return response{}, err
	}
	if entries := screen.Board.Entries; len(entries) > 0 {
		screen.Replay = slices.MaxFunc(entries, func(a, b db.Entry) int { return int(a.Run - b.Run) }).Run
	} else if records := s.Node.Roster.Bulletin().Records; len(records) > 0 {
		screen.Replay = records[0].ID
	}
	return render(s, r, "screen", "Snake over SSH", screen)
}
