package service

import (
	"cmp"
	"slices"
	"strings"

	"arcade.example/snake/arcade/internal/play"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/versus"
	"arcade.example/snake/engine"
)

const (
	choicesListed = 10
	nameSeparator = ", "
)

// LiveGame is a game on this node that may be watched.
type LiveGame struct {
	Player   string                 `json:"player"`
	Mode     engine.Mode            `json:"mode"`
	Score    int                    `json:"score"`
	Watchers int                    `json:"watchers"`
	Solo     *play.Feed[play.Frame] `json:"-"`
	// Match is set in place of Solo for versus. Player then names everyone in it, and Score is the most rounds won.
	Match *play.Feed[versus.Frame] `json:"-"`
}

// LiveGames lists what can be watched, best first.
func (s *Service) LiveGames() []LiveGame {
	games := []LiveGame{}
	for _, v := range s.hall.all() {
		if frame := v.Feed.Latest(); frame != nil {
			games = append(games, LiveGame{Player: v.Self().Name, Mode: frame.Mode, Score: frame.Score, Watchers: v.Feed.Watchers(), Solo: &v.Feed})
		}
	}
	for _, feed := range s.rooms.Public() {
		game, names := LiveGame{Mode: "versus", Watchers: feed.Watchers(), Match: feed}, []string{}
		for _, seat := range feed.Latest().Seats {
			game.Score, names = max(game.Score, seat.Wins), append(names, seat.Name)
		}
		game.Player = strings.Join(names, nameSeparator)
		games = append(games, game)
	}
	slices.SortFunc(games, func(a, b LiveGame) int { return cmp.Or(b.Score-a.Score, cmp.Compare(a.Player, b.Player)) })
	return games
}

// LiveGame finds a player's game by their name.
func (s *Service) LiveGame(player string) (LiveGame, error) {
	games := s.LiveGames()
	for _, game := range games {
		if slices.Contains(strings.Split(strings.ToLower(game.Player), nameSeparator), strings.ToLower(player)) {
			return game, nil
		}
	}
	if len(games) == 0 {
		return LiveGame{}, refusal.Errorf("%q has no game to watch, and nobody else has just now", player)
	}
	choices := convert(games[:min(len(games), choicesListed)], func(g LiveGame) string { return g.Player })
	return LiveGame{}, refusal.Errorf("%q has no game to watch: choose from %s", player, strings.Join(choices, ", "))
}
