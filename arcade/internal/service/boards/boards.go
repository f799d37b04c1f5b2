// Package boards says how players stand: leaderboards, versus ratings, profiles, and the scores to beat.
package boards

import (
	"context"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/service/contests"
	"arcade.example/snake/arcade/internal/service/groups"
	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Service holds the use cases.
type Service struct {
	db       *db.DB
	guard    *access.Guard
	archive  *runs.Archive
	contests *contests.Service
	groups   *groups.Service
	settle   contests.Settle
	rankings rankings
}

// New returns the service.
func New(
	database *db.DB, guard *access.Guard, archive *runs.Archive,
	contests *contests.Service, groups *groups.Service, settle contests.Settle,
) *Service {
	return &Service{db: database, guard: guard, archive: archive, contests: contests, groups: groups, settle: settle}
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
	Scope   db.Scope          `json:"-"`
	// Group is set if only its members are on the board.
	Group string `json:"group,omitempty"`
}

// Top returns the first entries of a leaderboard.
func (s *Service) Top(ctx context.Context, actor identity.Actor, q Query, limit int) (Leaderboard, error) {
	if err := s.settle(ctx, actor); err != nil {
		return Leaderboard{}, err
	}
	board, contest, err := q.find(ctx, s.contests)
	if err != nil {
		return Leaderboard{}, err
	}
	top, err := s.standings(ctx, actor, board, limit)
	return newLeaderboard(board, contest, top), err
}

func newLeaderboard(board db.Board, contest *db.ContestResult, top db.Standings) Leaderboard {
	return Leaderboard{
		Mode:    board.Mode,
		Period:  board.Period(),
		Entries: top.Entries,
		Players: top.Players,
		You:     top.Own,
		Date:    board.Date(),
		Contest: contest,
		Scope:   board.Scope,
	}
}

// standings shares one read among the viewers of a current board, and reads a past or a long one for each viewer.
func (s *Service) standings(
	ctx context.Context, actor identity.Actor, board db.Board, limit int,
) (db.Standings, error) {
	if board.Holds(db.DayOf(time.Now())) && limit <= sharedRows {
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
	Mode   game.Kind `json:"mode"`
	Period db.Period `json:"period"`
	db.Ratings
	Group string `json:"group,omitempty"`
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
	return Ratings{Mode: game.Versus, Period: db.PeriodAll, Ratings: ratings}, err
}
