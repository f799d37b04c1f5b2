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

const recentScores = 30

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

// Profile sums a player up.
type Profile struct {
	Player string     `json:"player"`
	Bests  []ModeBest `json:"bests"`
	Runs   int        `json:"runs"`
	// Recent holds the latest scores, oldest first.
	Recent []int `json:"recent"`
	// Matches and Wins are in versus, against people.
	Matches int `json:"matches"`
	Wins    int `json:"wins"`
}

// ModeBest is a player's all-time standing in a mode. Rank is 0 without one.
type ModeBest struct {
	Mode    engine.Mode `json:"mode"`
	Score   int         `json:"score"`
	Rank    int         `json:"rank"`
	Players int         `json:"players"`
	Runs    int         `json:"runs"`
	Streak  int         `json:"streak,omitempty"`
}

// Profile returns the actor's profile.
func (s *Service) Profile(ctx context.Context, actor identity.Actor) (Profile, error) {
	me, err := s.keyHolder(ctx, actor)
	if err != nil {
		return Profile{}, err
	}
	profile := Profile{Player: me.Name, Bests: []ModeBest{}, Recent: []int{}}
	if me.ID == 0 {
		return profile, nil
	}
	for _, mode := range engine.Modes() {
		best, err := s.modeBest(ctx, me.ID, mode)
		if err != nil {
			return profile, err
		}
		profile.Bests, profile.Runs = append(profile.Bests, best), profile.Runs+best.Runs
	}
	player, err := s.player(ctx, me.ID)
	if err != nil {
		return profile, err
	}
	profile.Matches, profile.Wins = player.Matches, player.Wins
	runs, err := s.db.Runs(ctx, db.RunFilter{Player: me.ID, Whole: true, Limit: recentScores})
	for i := range runs {
		profile.Recent = append(profile.Recent, runs[len(runs)-1-i].Score)
	}
	return profile, err
}

func (s *Service) modeBest(ctx context.Context, id db.PlayerID, mode engine.Mode) (ModeBest, error) {
	top, err := s.db.Top(ctx, db.Board{Mode: mode, Period: db.PeriodAll}, 0, id)
	if err != nil {
		return ModeBest{}, err
	}
	best := ModeBest{Mode: mode, Score: top.Own.Score, Rank: top.Own.Rank, Players: top.Players}
	best.Runs, err = s.db.CountRuns(ctx, db.RunFilter{Player: id, Mode: mode, Whole: true})
	if err != nil || !mode.Daily() {
		return best, err
	}
	best.Streak, err = s.db.Streak(ctx, id, mode, db.DayOf(time.Now()))
	return best, err
}
