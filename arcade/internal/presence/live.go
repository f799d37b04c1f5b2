package presence

import (
	"cmp"
	"slices"
	"strings"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/game/world"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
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
	Solo     *solo.Feed[solo.Frame] `json:"-"`
	// Match is set in place of Solo for versus. Player then names everyone in it, and Score is the most rounds won.
	Match *solo.Feed[versus.Frame] `json:"-"`
	// World is set in place of Solo for the shared world. Score is then their length.
	World *world.Member `json:"-"`

	player *Visit
}

// NameFor is the solo player's name by now. It is empty if they are off the boards, unless the viewer moderates.
func (g LiveGame) NameFor(viewer identity.Role) string {
	if self := g.player.Self(); !self.OffBoards() || viewer.Moderates() {
		return self.Name
	}
	return ""
}

// Has reports whether a player is in it, by their name in any letter case.
func (g LiveGame) Has(player string) bool {
	for name := range strings.SplitSeq(g.Player, nameSeparator) {
		if strings.EqualFold(name, player) {
			return true
		}
	}
	return false
}

// Watch counts a spectator until leave is called. The zero game has none.
func (g LiveGame) Watch() (leave func()) {
	switch {
	case g.Solo != nil:
		return g.Solo.Watch()
	case g.Match != nil:
		return g.Match.Watch()
	case g.World != nil:
		g.World.Watchers.Add(1)
		return func() { g.World.Watchers.Add(-1) }
	}
	return func() {}
}

// LiveGames lists what a viewer can watch, best first.
func (r *Roster) LiveGames(viewer identity.Role) []LiveGame {
	games := []LiveGame{}
	for _, v := range r.Visits() {
		game, frame := LiveGame{Watchers: v.feed.Watchers(), Solo: &v.feed, player: v}, v.feed.Latest()
		game.World = v.watchableInWorld()
		if game.World != nil {
			game.Mode, game.Solo, game.Watchers = World, nil, int(game.World.Watchers.Load())
			game.Score, _ = game.World.Length()
		} else if frame != nil {
			game.Mode, game.Score = frame.Mode, frame.Score
		}
		game.Player = game.NameFor(viewer)
		if game.Mode != "" && game.Player != "" {
			games = append(games, game)
		}
	}
	for _, feed := range r.rooms.Public() {
		game, names := LiveGame{Mode: "versus", Watchers: feed.Watchers(), Match: feed}, []string{}
		for _, seat := range feed.Latest().Seats {
			game.Score, names = max(game.Score, seat.Wins), append(names, seat.Name())
		}
		game.Player = strings.Join(names, nameSeparator)
		games = append(games, game)
	}
	slices.SortFunc(games, func(a, b LiveGame) int { return cmp.Or(b.Score-a.Score, cmp.Compare(a.Player, b.Player)) })
	return games
}

// LiveGame finds a player's game by their name.
func (r *Roster) LiveGame(viewer identity.Role, player string) (LiveGame, error) {
	games := r.LiveGames(viewer)
	for _, game := range games {
		if game.Has(player) {
			return game, nil
		}
	}
	if len(games) == 0 {
		return LiveGame{}, refusal.New(refusal.NotFound, "%q has no game to watch, and nobody else has just now", player)
	}
	var choices []string
	for _, game := range games[:min(len(games), choicesListed)] {
		choices = append(choices, game.Player)
	}
	return LiveGame{}, refusal.New(refusal.NotFound, "%q has no game to watch", player).
		WithAdvice("choose from %s", strings.Join(choices, ", "))
}
