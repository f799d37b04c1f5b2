package web

import (
	"slices"
	"sync"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
)

const (
	// searchGap is how often a follower looks for a game while it has none, or has one that stands still.
	searchGap = time.Second
	// lingerTime is how long it stays with a game that has stopped, which leaves time to see how that ended.
	lingerTime = 2 * time.Second
	// reviewGap is how long it follows a game in progress before it looks for a better one.
	reviewGap = 10 * time.Second
	// listLife is how long a list of live games is shared for, as making one takes a look at every visitor.
	listLife = searchGap / 2
)

// follower is a [game.Source] that goes from game to game.
type follower struct {
	find func() (presence.LiveGame, bool)
	// watched is zero, and source nil, while there is no game.
	watched            presence.LiveGame
	source             game.Source
	searchAt, reviewAt time.Time
}

func (f *follower) Next(now time.Time, limit game.Size) (*game.Frame, time.Time) {
	frame, due := f.current(now, limit)
	if frame.Phase.InProgress() {
		f.searchAt = now.Add(lingerTime)
	}
	if !now.Before(f.searchAt) || frame.Phase.InProgress() && !now.Before(f.reviewAt) {
		f.search(now)
		return f.current(now, limit)
	}
	return frame, due
}

func (f *follower) current(now time.Time, limit game.Size) (*game.Frame, time.Time) {
	if f.source == nil {
		return &game.Frame{Phase: game.Away}, now.Add(game.LongestPoll)
	}
	return f.source.Next(now, limit)
}

// search keeps its source if it finds the same game again, as a new one would start with another view of the world.
func (f *follower) search(now time.Time) {
	f.searchAt = now.Add(searchGap)
	f.reviewAt = now.Add(reviewGap)
	live, found := f.find()
	if live.Is(f.watched) {
		return
	}
	f.Close()
	f.watched = live
	f.source = nil
	if found {
		f.source = live.Watch(func() identity.Role { return identity.Player })
	}
}

func (f *follower) Close() {
	if f.source != nil {
		f.source.Close()
	}
}

// gameList is the latest list of live games.
type gameList struct {
	mu       sync.Mutex
	games    []presence.LiveGame
	moving   int
	listedAt time.Time
}

// liveGames puts any final first and then the games in progress, and counts those. The world's come last among them,
// since a length is no score.
func (s *Site) liveGames() (all []presence.LiveGame, moving int) {
	l := &s.gameList
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.listedAt) < listLife {
		return l.games, l.moving
	}
	var scored, inWorld, resting []presence.LiveGame
	for _, live := range s.Node.Roster.LiveGames(identity.Player) {
		switch {
		case !live.Phase.InProgress() && live.Final == "":
			resting = append(resting, live)
		case live.Mode.Kind == game.World:
			inWorld = append(inWorld, live)
		default:
			scored = append(scored, live)
		}
	}
	l.games = slices.Concat(scored, inWorld, resting)
	l.moving = len(scored) + len(inWorld)
	l.listedAt = time.Now()
	return l.games, l.moving
}

// find takes the empty name for a final, or else the best game in progress.
func (s *Site) find(name string) (presence.LiveGame, bool) {
	games, moving := s.liveGames()
	if name == "" && moving > 0 {
		return games[0], true
	}
	return presence.GameOf(name, games)
}
