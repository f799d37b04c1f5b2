package service

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

const recentScores = 30

// Profile sums a player up.
type Profile struct {
	Player string     `json:"player"`
	Bests  []ModeBest `json:"bests"`
	Runs   int        `json:"runs"`
	// Recent holds the latest scores, oldest first.
	Recent []int `json:"recent"`
	db.Tally
	// Longest is in the shared world.
	Longest int `json:"longest"`
	// DaysWon and WeeksWon count first places over a rival on boards that are over. Each mode has its own.
	DaysWon  int `json:"days_won"`
	WeeksWon int `json:"weeks_won"`
}

// ModeBest is a player's all-time standing in a mode. Rank and Run are 0 without one.
type ModeBest struct {
	Mode    engine.Mode `json:"mode"`
	Score   int         `json:"score"`
	MS      int         `json:"ms,omitempty"`
	Rank    int         `json:"rank"`
	Run     db.RunID    `json:"run,omitempty"`
	Players int         `json:"players"`
	Runs    int         `json:"runs"`
	Streak  int         `json:"streak,omitempty"`
	// Recent holds scores, or in a timed mode times in milliseconds, oldest first.
	Recent []int `json:"recent"`
}

// Profile returns the profile of the player with that name, or for none the actor's. Others' count only ranked runs.
func (s *Service) Profile(ctx context.Context, actor identity.Actor, name string) (Profile, error) {
	player, runs, err := s.profiled(ctx, actor, name)
	profile := Profile{Player: player.Name, Bests: []ModeBest{}, Recent: []int{}, Longest: player.Longest}
	if err != nil || player.ID == 0 {
		return profile, err
	}
	for _, runs.Mode = range engine.Modes() {
		best, err := s.modeBest(ctx, runs)
		if err != nil {
			return profile, err
		}
		profile.Bests, profile.Runs = append(profile.Bests, best), profile.Runs+best.Runs
	}
	runs.Mode = ""
	var noRuns, noTitles, noTally error
	profile.Recent, noRuns = s.recentScores(ctx, runs)
	profile.DaysWon, profile.WeeksWon, noTitles = s.db.Titles(ctx, player.ID, time.Now())
	profile.Tally, noTally = s.db.Tally(ctx, player.ID)
	return profile, errors.Join(noRuns, noTitles, noTally)
}

// profiled returns whose profile is asked for, and which of their runs the actor may count.
// It answers alike for a name that is out of sight and one that nobody has.
func (s *Service) profiled(ctx context.Context, actor identity.Actor, name string) (db.Player, db.RunFilter, error) {
	lookUp := s.Self
	if name == "" {
		lookUp = s.keyHolder
	}
	me, err := lookUp(ctx, actor)
	name = cmp.Or(name, me.Name)
	if err != nil || me.ID == 0 && !me.Guest && strings.EqualFold(name, me.Name) {
		return db.Player{Name: me.Name}, db.RunFilter{}, err
	}
	found, err := s.db.Players(ctx, db.PlayerFilter{Name: name})
	switch {
	case err != nil:
		return db.Player{}, db.RunFilter{}, err
	case len(found) > 0 && found[0].ID == me.ID:
		return found[0], db.RunFilter{Player: me.ID, Whole: true}, nil
	case len(found) == 0 || identity.SanctionsOf(found[0]).OffBoards() && !me.Role.Moderates():
		return db.Player{}, db.RunFilter{}, refusal.New(refusal.NotFound, "there is no player %.40q", name).
			WithAdvice("`top` shows names")
	}
	return found[0], db.RunFilter{Player: found[0].ID, Whole: true, Status: db.StatusRanked}, nil
}

func (s *Service) modeBest(ctx context.Context, runs db.RunFilter) (ModeBest, error) {
	top, err := s.db.Top(ctx, db.Board{Mode: runs.Mode, Period: db.PeriodAll}, 0, runs.Player)
	best := ModeBest{Mode: runs.Mode, Score: top.Own.Score, Rank: top.Own.Rank, Run: top.Own.Run, Players: top.Players,
		MS: top.Own.MS, Recent: []int{}}
	if err == nil {
		best.Runs, err = s.db.CountRuns(ctx, runs)
	}
	if err != nil || best.Runs == 0 {
		return best, err
	}
	if best.Recent, err = s.recentScores(ctx, runs); err == nil && runs.Mode.Daily() {
		best.Streak, err = s.db.Streak(ctx, runs.Player, runs.Mode, db.DayOf(time.Now()))
	}
	return best, err
}

func (s *Service) recentScores(ctx context.Context, filter db.RunFilter) ([]int, error) {
	filter.Limit = recentScores
	runs, err := s.db.Runs(ctx, filter)
	slices.Reverse(runs)
	return convert(runs, func(run db.Run) int {
		if filter.Mode.Goal() > 0 {
			return run.MS
		}
		return run.Score
	}), err
}
