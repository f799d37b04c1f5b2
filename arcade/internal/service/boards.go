package service

import (
	"cmp"
	"context"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// MaxListing is the most rows that one listing returns.
const MaxListing = 1000

// Leaderboard is the top of a board, and where the actor stands on it.
type Leaderboard struct {
	Mode    engine.Mode `json:"mode"`
	Period  db.Period   `json:"period"`
	Entries []db.Entry  `json:"entries"`
	Players int         `json:"players"`
	You     db.Entry    `json:"you,omitzero"`
	// Date is a day's or a week's first, and Contest is set in its place for a contest's board.
	Date    string            `json:"date,omitempty"`
	Contest *db.ContestResult `json:"contest,omitempty"`
}

// periodContest is what a contest's board gives as its period.
const periodContest db.Period = "contest"

// BoardQuery asks for a mode's board, or for a contest's. An empty Period is the mode's own, and a Day of 0 today.
type BoardQuery struct {
	db.Board
	Contest string
	Limit   int
}

// QueryFor asks for the board that a run is played for.
func QueryFor(deal presence.Deal, limit int) BoardQuery {
	if deal.Contest != nil {
		return BoardQuery{Contest: deal.Contest.Name, Limit: limit}
	}
	return BoardQuery{Board: db.HomeBoard(deal.Played(), deal.Day), Limit: limit}
}

// Top returns a leaderboard.
func (s *Service) Top(ctx context.Context, actor identity.Actor, q BoardQuery) (Leaderboard, error) {
	if err := s.settleBoardsIfUnattended(ctx, actor); err != nil {
		return Leaderboard{}, err
	}
	today := db.DayOf(time.Now())
	board := db.HomeBoard(q.Mode, cmp.Or(q.Day, today))
	board.Period = cmp.Or(q.Period, board.Period)
	shown := Leaderboard{Mode: board.Mode, Period: board.Period}
	switch {
	case q.Contest != "":
		contest, err := s.Contest(ctx, q.Contest)
		if err != nil {
			return shown, err
		}
		board, shown = contest.Board(), Leaderboard{Mode: contest.Mode, Period: periodContest, Contest: &contest}
	case board.Period == db.PeriodAll:
		board.Day = 0
	case board.First() > today:
		return shown, refusal.New(refusal.NotFound, "%s is still to come", board.Day.Date()).
			WithAdvice("today is %s, in UTC", today.Date())
	default:
		shown.Date = board.First().Date()
	}
	top, err := s.standings(ctx, actor, board, q.Limit)
	shown.Entries, shown.Players, shown.You = top.Entries, top.Players, top.Own
	return shown, err
}

func (s *Service) standings(
	ctx context.Context, actor identity.Actor, board db.Board, limit int,
) (db.Standings, error) {
	if limit <= sharedRows && (board.Day == 0 || board.Day == db.DayOf(time.Now())) {
		return s.rankings.of(board).standings(ctx, s.db, board, limit, actor.Key)
	}
	me, err := s.Self(ctx, actor)
	if err != nil {
		return db.Standings{}, err
	}
	return s.db.Top(ctx, board, limit, me.ID)
}
