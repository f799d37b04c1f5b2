// Package boards says how players stand: leaderboards, versus ratings, profiles, and the scores to beat.
package boards

import (
	"cmp"
	"context"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/service/contests"
	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Versus stands for a mode in listings of matches and ratings.
const Versus engine.Mode = "versus"

// periodContest is what a contest's board gives as its period.
const periodContest db.Period = "contest"

// Service holds the use cases.
type Service struct {
	db       *db.DB
	guard    *access.Guard
	archive  *runs.Archive
	contests *contests.Service
	settle   contests.Settle
	rankings rankings
}

// New returns the service.
func New(
	database *db.DB, guard *access.Guard, archive *runs.Archive, contests *contests.Service, settle contests.Settle,
) *Service {
	return &Service{db: database, guard: guard, archive: archive, contests: contests, settle: settle}
}

// Leaderboard is the top of a board, and where the actor stands on it.
type Leaderboard struct {
	Mode    engine.Mode `json:"mode"`
	Period  db.Period   `json:"period"`
	Entries []db.Entry  `json:"entries"`
	Players int         `json:"players"`
	You     db.Entry    `json:"you,omitzero"`
	// Date is the first day of a day's or a week's board. A contest's board has Contest instead.
	Date    string            `json:"date,omitempty"`
	Contest *db.ContestResult `json:"contest,omitempty"`
}

// Query asks for a mode's board, or for a contest's. An empty Period is the mode's own, and a Day of 0 is today.
type Query struct {
	db.Board
	Contest string
	Limit   int
}

// Top returns a leaderboard.
func (s *Service) Top(ctx context.Context, actor identity.Actor, q Query) (Leaderboard, error) {
	if err := s.settle(ctx, actor); err != nil {
		return Leaderboard{}, err
	}
	board, shown, err := s.findBoard(ctx, q)
	if err != nil {
		return Leaderboard{}, err
	}
	top, err := s.standings(ctx, actor, board, q.Limit)
	if err != nil {
		return Leaderboard{}, err
	}
	shown.Entries = top.Entries
	shown.Players = top.Players
	shown.You = top.Own
	return shown, nil
}

// findBoard returns the board that a query asks for, and a leaderboard that describes it but has no entries yet.
func (s *Service) findBoard(ctx context.Context, q Query) (db.Board, Leaderboard, error) {
	if q.Contest != "" {
		contest, err := s.contests.Find(ctx, q.Contest)
		if err != nil {
			return db.Board{}, Leaderboard{}, err
		}
		return contest.Board(), Leaderboard{Mode: contest.Mode, Period: periodContest, Contest: &contest}, nil
	}
	today := db.DayOf(time.Now())
	board := db.HomeBoard(q.Mode, cmp.Or(q.Day, today))
	board.Period = cmp.Or(q.Period, board.Period)
	shown := Leaderboard{Mode: board.Mode, Period: board.Period}
	switch {
	case board.Period == db.PeriodAll:
		board.Day = 0
	case board.First() > today:
		return db.Board{}, Leaderboard{}, refusal.New(refusal.NotFound, "%s is still to come", board.Day.Date()).
			WithAdvice("today is %s, in UTC", today.Date())
	default:
		shown.Date = board.First().Date()
	}
	return board, shown, nil
}

// standings shares one read among the viewers of a current board, and reads a past or a long one for each viewer.
func (s *Service) standings(
	ctx context.Context, actor identity.Actor, board db.Board, limit int,
) (db.Standings, error) {
	current := board.Day == 0 || board.Day == db.DayOf(time.Now())
	if current && limit <= sharedRows {
		return s.rankings.of(board).standings(ctx, s.db, board, limit, actor.Key)
	}
	me, err := s.guard.Self(ctx, actor)
	if err != nil {
		return db.Standings{}, err
	}
	return s.db.Top(ctx, board, limit, me.ID)
}

// Ratings is the versus leaderboard.
type Ratings struct {
	Mode   engine.Mode `json:"mode"`
	Period db.Period   `json:"period"`
	db.Ratings
}

// Ratings returns the best players, and where the actor stands.
func (s *Service) Ratings(ctx context.Context, actor identity.Actor, limit int) (Ratings, error) {
	if err := s.guard.LiftEndedIfUnattended(ctx, actor); err != nil {
		return Ratings{}, err
	}
	me, err := s.guard.Self(ctx, actor)
	if err != nil {
		return Ratings{}, err
	}
	ratings, err := s.db.Ratings(ctx, limit, me.ID)
	return Ratings{Mode: Versus, Period: db.PeriodAll, Ratings: ratings}, err
}
