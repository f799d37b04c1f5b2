package presence

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

const (
	choicesListed = 10
	// FinalHandle finds a final, as a player's name finds their game.
	FinalHandle = "final"
)

// LiveGame is a game that may be watched, as it stood when it was listed.
type LiveGame struct {
	// Player names everyone in it.
	Player   string       `json:"player"`
	Mode     game.Variant `json:"mode"`
	Score    int          `json:"score"`
	Watchers int          `json:"watchers"`
	// Final is the contest that it is the final of, or empty.
	Final string `json:"final,omitempty"`
	// OfBots is set for a match on the bots' ladder.
	OfBots  bool       `json:"bots,omitempty"`
	Phase   game.Phase `json:"-"`
	Players []string   `json:"-"`
	// Left are those of the players who have left it.
	Left []string `json:"-"`
	// Hidden is set if its player is off the boards, so that only moderators may see it.
	Hidden bool `json:"-"`
	// Node is empty for this one. Only a game on this node has a live part.
	Node db.NodeID `json:"-"`

	live game.Live
	// sought is the name that it was found by, if any.
	sought string
	// owner is nil for a match.
	owner *Visitor
}

// Is reports whether two listings are of the same game.
func (g LiveGame) Is(other LiveGame) bool {
	if g.Node != "" {
		return g.Node == other.Node && g.Player == other.Player
	}
	return g.live == other.live
}

// has reports whether a player is still in it, by their name in any letter case.
func (g LiveGame) has(player string) bool {
	isTheirs := func(name string) bool { return strings.EqualFold(name, player) }
	return slices.ContainsFunc(g.Players, isTheirs) && !slices.ContainsFunc(g.Left, isTheirs)
}

// Title names a final by its contest, and any other game by its players.
func (g LiveGame) Title() string {
	if g.Final != "" {
		return game.FinalOf(g.Final)
	}
	return g.Player
}

// Handle is a name by which [GameOf] finds the game.
func (g LiveGame) Handle() string {
	if g.Final != "" {
		return FinalHandle
	}
	return cmp.Or(g.sought, g.Players[max(0, slices.IndexFunc(g.Players, g.has))])
}

// GameOf finds a player's game in a list. A final is listed before it is played and after, so it comes last.
func GameOf(player string, games []LiveGame) (_ LiveGame, found bool) {
	var final LiveGame
	for _, listed := range games {
		if listed.Final != "" {
			final = listed
		} else if listed.has(player) {
			listed.sought = player
			return listed, true
		}
	}
	if final.Final != "" && (final.has(player) || strings.EqualFold(player, FinalHandle)) {
		return final, true
	}
	return LiveGame{}, false
}

// Watch is for a game on this node. It counts a spectator until the source is closed. Their role is asked for at each
// frame, as it may change.
func (g LiveGame) Watch(viewer func() identity.Role) game.Source {
	if g.owner == nil {
		return g.live.Watch()
	}
	return &ownedSource{Source: g.live.Watch(), owner: g.owner, viewer: viewer}
}

// ownedSource puts a player's name on their game, and hides the game for as long as the viewer may not see that name.
type ownedSource struct {
	game.Source
	owner  *Visitor
	viewer func() identity.Role
	hidden game.Frame
}

func (s *ownedSource) Next(now time.Time, limit game.Size) (*game.Frame, time.Time) {
	frame, due := s.Source.Next(now, limit)
	frame.Player = s.owner.nameFor(s.viewer())
	if frame.Player != "" {
		return frame, due
	}
	s.hidden.Reset(frame.Variant, frame.Board)
	s.hidden.Phase = game.Away
	s.hidden.Watchers = frame.Watchers
	return &s.hidden, due
}

// nameFor is empty for someone who is off the boards, unless the viewer moderates.
func (v *Visitor) nameFor(viewer identity.Role) string {
	if viewer.Moderates() {
		return v.Self().Name
	}
	return publicNameOf(v.Self())
}

// listing describes a game. It reports false if there is nothing in it for the viewer to see.
func listing(live game.Live, owner *Visitor, viewer identity.Role) (LiveGame, bool) {
	summary := live.Summary()
	if owner != nil {
		summary.Players = []string{owner.nameFor(viewer)}
	}
	listed := LiveGame{
		Player:   game.TitleOf(summary.Players),
		Players:  summary.Players,
		Mode:     summary.Variant,
		Score:    summary.Score,
		Watchers: summary.Watchers,
		Final:    summary.Final,
		OfBots:   summary.OfBots,
		Phase:    summary.Phase,
		Left:     summary.Left,
		Hidden:   owner != nil && owner.Self().OffBoards(),
		live:     live,
		owner:    owner,
	}
	return listed, listed.Phase != game.Away && listed.Player != ""
}

// LiveGames lists what a viewer can watch on any node: any final, and then the best first. Bots' matches come last.
func (r *Roster) LiveGames(viewer identity.Role) []LiveGame {
	games := r.GamesHere(viewer)
	for _, peer := range r.openPeers() {
		for _, listed := range peer.Games {
			if !listed.Hidden || viewer.Moderates() {
				games = append(games, listed)
			}
		}
	}
	slices.SortStableFunc(games, byInterest)
	return games
}

// GamesHere is [Roster.LiveGames] for this node alone.
func (r *Roster) GamesHere(viewer identity.Role) []LiveGame {
	games := []LiveGame{}
	add := func(live game.Live, owner *Visitor) {
		if listed, visible := listing(live, owner, viewer); visible {
			games = append(games, listed)
		}
	}
	for _, v := range r.Visitors() {
		if live := v.Status().Live; live != nil {
			add(live, v)
		}
	}
	for _, match := range r.rooms.Public() {
		add(match, nil)
	}
	if final := r.Bulletin().Final; final != nil {
		listed, _ := listing(final.Live(), nil, viewer)
		games = append(games, listed)
	}
	slices.SortFunc(games, byInterest)
	return games
}

func byInterest(a, b LiveGame) int {
	return cmp.Or(a.tier()-b.tier(), b.Score-a.Score, cmp.Compare(a.Player, b.Player))
}

// tier is lower for a game that is listed earlier, whatever its score.
func (g LiveGame) tier() int {
	switch {
	case g.Final != "":
		return 0
	case g.OfBots:
		return 2
	}
	return 1
}

// gameAmong is [GameOf], but also finds a bot that is between its matches.
func gameAmong(games []LiveGame, windows []Window, player string) (_ LiveGame, found bool) {
	if listed, found := GameOf(player, games); found {
		return listed, true
	}
	for _, w := range windows {
		if w.Bot != 0 && w.Listed && strings.EqualFold(w.Name, player) {
			return awaitedMatch(w), true
		}
	}
	return LiveGame{}, false
}

// GameHere finds a player's game on this node by their name.
func (r *Roster) GameHere(viewer identity.Role, player string) (_ LiveGame, found bool) {
	return gameAmong(r.GamesHere(viewer), r.windowsHere(), player)
}

// LiveGame finds a player's game on any node by their name.
func (r *Roster) LiveGame(viewer identity.Role, player string) (LiveGame, error) {
	games := r.LiveGames(viewer)
	if listed, found := gameAmong(games, r.unsortedWindows(), player); found {
		return listed, nil
	}
	if len(games) == 0 {
		return LiveGame{}, refusal.New(refusal.NotFound, "%q has no game to watch, and nobody else has just now", player)
	}
	var choices []string
	for _, listed := range games[:min(len(games), choicesListed)] {
		choices = append(choices, listed.Player)
	}
	return LiveGame{}, refusal.New(refusal.NotFound, "%q has no game to watch", player).
		WithAdvice("choose from %s", strings.Join(choices, ", "))
}
