package service

import (
	"context"
	"time"

	"arcade.example/snake/arcade/internal/identity"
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
}

// Top returns a leaderboard. An empty period means the mode's own.
func (s *Service) Top(
	ctx context.Context, actor identity.Actor, mode engine.Mode, period db.Period, limit int,
) (Leaderboard, error) {
	if err := s.liftEndedIfUnattended(ctx, actor); err != nil {
		return Leaderboard{}, err
	}
	board := db.HomeBoard(mode, db.DayOf(time.Now()))
	if period != "" {
		board.Period = period
	}
	top, err := s.standings(ctx, actor, board, limit)
	return Leaderboard{Mode: mode, Period: board.Period, Entries: top.Entries, Players: top.Players, You: top.Own}, err
}

func (s *Service) standings(
	ctx context.Context, actor identity.Actor, board db.Board, limit int,
) (db.Standings, error) {
	if limit <= sharedRows {
		return s.rankings.of(board).standings(ctx, s.db, board, limit, actor.Key)
	}
	me, err := s.Self(ctx, actor)
	if err != nil {
		return db.Standings{}, err
	}
	return s.db.Top(ctx, board, limit, me.ID)
}
