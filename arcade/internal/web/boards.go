package web

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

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

// readQuery takes what `top` does, from the path and the parameters.
func readQuery(r *http.Request, rows int) (q boards.Query, err error) {
	values := r.URL.Query()
	q.Contest, q.Limit = asText(cmp.Or(r.PathValue("name"), values.Get("contest"))), rows
	mode := cmp.Or(r.PathValue("mode"), values.Get("mode"), string(engine.Classic))
	q.Mode, err = engine.ParseMode(mode)
	if q.Contest == "" && strings.EqualFold(mode, string(boards.Versus)) {
		q.Mode = boards.Versus
	} else if err != nil {
		return q, refusal.New(refusal.NotFound, "there is no mode %.20q", mode)
	}
	period := strings.Replace(strings.ToLower(values.Get("period")), "today", string(db.PeriodDay), 1)
	q.Period = db.Period(period)
	if period != "" && !slices.Contains(db.Periods(), q.Period) {
		return q, badRequest("A period is all, week or day.")
	}
	if text := values.Get("date"); text != "" {
		day, err := time.Parse(time.DateOnly, text)
		if err != nil || day.Year() < 2000 {
			return q, badRequest("Write a date as in 2026-12-01.")
		}
		q.Day, q.Period = db.DayOf(day), cmp.Or(q.Period, db.PeriodDay)
	}
	if text := values.Get("limit"); text != "" {
		if q.Limit, err = strconv.Atoi(text); err != nil || q.Limit < 1 || q.Limit > pageRows {
			return q, badRequest("A limit is 1 to %d.", pageRows)
		}
	}
	return q, nil
}

func (s *Site) apiTop(r *http.Request) (response, error) {
	q, err := readQuery(r, screenRows)
	if err != nil {
		return response{}, err
	} else if q.Mode == boards.Versus {
		return asJSON(s.Boards.Ratings(r.Context(), guest, q.Limit))
	}
	return asJSON(s.Boards.Top(r.Context(), guest, q))
}

// board is a leaderboard with the dates on either side of it, if it has any.
type board struct {
	boards.Leaderboard
	Earlier, Later string
}

func (s *Site) top(r *http.Request) (response, error) {
	q, err := readQuery(r, pageRows)
	if err != nil {
		return response{}, err
	}
	if q.Mode == boards.Versus {
		ratings, err := s.Boards.Ratings(r.Context(), guest, q.Limit)
		if err != nil {
			return response{}, err
		}
		return render(s, r, "ratings", "Versus ratings", ratings)
	}
	top, err := s.Boards.Top(r.Context(), guest, q)
	if err != nil {
		return response{}, err
	} else if top.Contest != nil {
		return render(s, r, "contest", top.Contest.Name, top)
	}
	shown, today := board{Leaderboard: top}, db.DayOf(time.Now())
	if step := map[db.Period]db.Day{db.PeriodDay: 1, db.PeriodWeek: 7}[top.Period]; step > 0 {
		first := db.Board{Period: top.Period, Day: cmp.Or(q.Day, today)}.First()
		shown.Earlier = (first - step).Date()
		if first+step <= today {
			shown.Later = (first + step).Date()
		}
	}
	return render(s, r, "top", fmt.Sprint("Leaderboard: ", top.Mode), shown)
}

func (s *Site) contests(r *http.Request) (response, error) {
	const mostListed = 50
	contests, err := s.Contests.List(r.Context(), guest, mostListed)
	if err != nil {
		return response{}, err
	}
	return render(s, r, "contests", "Contests", contests)
}

// asText keeps bytes that are no text from the database.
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

// featured is the contest that runs, or else the next, or else one that has just ended. It is nil without any.
func (s *Site) featured(ctx context.Context, rows int) (*boards.Leaderboard, error) {
	contests := contests.Featured(s.Node.Roster.Bulletin().Contests, time.Now())
	if len(contests) == 0 {
		return nil, nil
	}
	top, err := s.Boards.Top(ctx, guest, boards.Query{Contest: contests[0].Name, Limit: rows})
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
		today := boards.Query{Board: db.Board{Mode: mode, Period: db.PeriodDay}, Limit: rows}
		top, err := s.Boards.Top(r.Context(), guest, today)
		front.Today = append(front.Today, top)
		if err != nil {
			return response{}, err
		}
	}
	games, moving := s.liveGames()
	front.Games, front.Playing = games[:min(moving, gamesShown)], moving
	front.Welcome = s.Node.Roster.Bulletin().Welcome
	var err error
	if front.Contest, err = s.featured(r.Context(), screenRows); err != nil {
		return response{}, err
	}
	return render(s, r, "front", "Snake over SSH", front)
}

// namesBoard reports whether an address asks for a board of its own choice.
func namesBoard(r *http.Request) bool {
	return slices.ContainsFunc([]string{"mode", "period", "date", "contest"}, func(name string) bool {
		return r.URL.Query().Get(name) != ""
	})
}

// screen shows the featured contest, unless the address asks for a board.
func (s *Site) screen(r *http.Request) (response, error) {
	var screen struct {
		Board *boards.Leaderboard
		// Replay is for when nobody plays.
		Replay db.RunID
	}
	q, err := readQuery(r, screenRows)
	if err == nil && !namesBoard(r) {
		screen.Board, err = s.featured(r.Context(), screenRows)
	}
	if err == nil && q.Mode == boards.Versus {
		err = badRequest("The screen shows a solo mode or a contest.")
	}
	if err == nil && screen.Board == nil {
		screen.Board = new(boards.Leaderboard)
		*screen.Board, err = s.Boards.Top(r.Context(), guest, q)
	}
	if err != nil {
		return response{}, err
	}
	if entries := screen.Board.Entries; len(entries) > 0 {
		screen.Replay = slices.MaxFunc(entries, func(a, b db.Entry) int { return int(a.Run - b.Run) }).Run
	} else if records := s.Node.Roster.Bulletin().Records; len(records) > 0 {
		screen.Replay = records[0].ID
	}
	return render(s, r, "screen", "Snake over SSH", screen)
}
