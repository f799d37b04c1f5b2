package boards

import (
	"cmp"
	"context"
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
	// Longest is the player's best length in the shared world.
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

// Profile returns the profile of the player with that name, or the actor's if the name is empty.
// Another player's profile counts only their ranked runs.
func (s *Service) Profile(ctx context.Context, actor identity.Actor, name string) (Profile, error) {
	lookUp := s.guard.Self
	if name == "" {
		lookUp = s.guard.RequireKey
	}
	me, err := lookUp(ctx, actor)
	if err != nil {
		return Profile{}, err
	}
	player, err := s.visiblePlayer(ctx, me, cmp.Or(name, me.Name))
	if err != nil {
		return Profile{}, err
	}
	profile := Profile{Player: player.Name, Bests: []ModeBest{}, Recent: []int{}, Longest: player.Longest}
	if player.ID == 0 {
		return profile, nil
	}
	counted := db.RunFilter{Player: player.ID, Whole: true}
	if player.ID != me.ID {
		counted.Status = db.StatusRanked
	}
	for _, mode := range engine.Modes() {
		best, err := s.modeBest(ctx, mode, counted)
		if err != nil {
			return Profile{}, err
		}
		profile.Bests = append(profile.Bests, best)
		profile.Runs += best.Runs
	}
	if profile.Recent, err = s.recentScores(ctx, counted); err != nil {
		return Profile{}, err
	}
	if profile.DaysWon, profile.WeeksWon, err = s.db.Titles(ctx, player.ID, time.Now()); err != nil {
		return Profile{}, err
	}
	profile.Tally, err = s.db.Tally(ctx, player.ID)
	return profile, err
}

// visiblePlayer answers alike for a player who is hidden from the viewer and a name that nobody has.
// A viewer who is not stored yet finds themselves, with no ID.
func (s *Service) visiblePlayer(ctx context.Context, viewer identity.Self, name string) (db.Player, error) {
	if viewer.ID == 0 && !viewer.Guest && strings.EqualFold(name, viewer.Name) {
		return db.Player{Name: viewer.Name}, nil
	}
	found, err := s.db.Players(ctx, db.PlayerFilter{Name: name})
	if err != nil {
		return db.Player{}, err
	}
	if len(found) > 0 {
		player := found[0]
		public := !identity.SanctionsOf(player).OffBoards()
		if public || player.ID == viewer.ID || viewer.Role.Moderates() {
			return player, nil
		}
	}
	return db.Player{}, refusal.New(refusal.NotFound, "there is no player %.40q", name).WithAdvice("`top` shows names")
}

func (s *Service) modeBest(ctx context.Context, mode engine.Mode, counted db.RunFilter) (ModeBest, error) {
	counted.Mode = mode
	top, err := s.db.Top(ctx, db.Board{Mode: mode}, 0, counted.Player)
	if err != nil {
		return ModeBest{}, err
	}
	best := ModeBest{
		Mode:    mode,
		Score:   top.Own.Score,
		MS:      top.Own.MS,
		Rank:    top.Own.Rank,
		Run:     top.Own.Run,
		Players: top.Players,
		Recent:  []int{},
	}
	best.Runs, err = s.db.CountRuns(ctx, counted)
	if err != nil || best.Runs == 0 {
		return best, err
	}
	best.Recent, err = s.recentScores(ctx, counted)
	if err != nil || !mode.Daily() {
		return best, err
	}
	best.Streak, err = s.db.Streak(ctx, counted.Player, mode, time.Now())
	return best, err
}

// recentScores returns scores, oldest first. For a filter on a timed mode it returns times instead.
func (s *Service) recentScores(ctx context.Context, filter db.RunFilter) ([]int, error) {
	filter.Limit = recentScores
	latest, err := s.db.Runs(ctx, filter)
	if err != nil {
		return nil, err
	}
	scores := []int{}
	for _, run := range slices.Backward(latest) {
		if filter.Mode.Goal() > 0 {
			scores = append(scores, run.MS)
		} else {
			scores = append(scores, run.Score)
		}
	}
	return scores, nil
}
