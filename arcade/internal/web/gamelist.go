package web

import (
	"slices"
	"sync"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
)

// listLife is how long a list of live games is shared for, as making one takes a look at every visitor.
const listLife = searchGap / 2

// gameList is what can be watched at one moment.
type gameList struct {
	// final is zero unless one has been called.
	final presence.LiveGame
	// inProgress has the best first. The world's come next, since a length is no score, and bots' last.
	inProgress []presence.LiveGame
	// all has those first, and then the games that stand still.
	all []presence.LiveGame
}

func listGames(roster *presence.Roster) (list gameList) {
	var scored, inWorld, ofBots, resting []presence.LiveGame
	for _, live := range roster.GamesHere(identity.Player) {
		if live.Final != "" {
			list.final = live
		}
		switch {
		case !live.Phase.InProgress():
			resting = append(resting, live)
		case live.Mode.Kind == game.World:
			inWorld = append(inWorld, live)
		case live.OfBots:
			ofBots = append(ofBots, live)
		default:
			scored = append(scored, live)
		}
	}
	list.inProgress = slices.Concat(scored, inWorld, ofBots)
	list.all = slices.Concat(list.inProgress, resting)
	return list
}

type sharedGameList struct {
	mu       sync.Mutex
	latest   gameList
	listedAt time.Time
}

func (s *Site) liveGames() gameList {
	shared := &s.gameList
	shared.mu.Lock()
	defer shared.mu.Unlock()
	if time.Since(shared.listedAt) >= listLife {
		shared.latest = listGames(s.Node.Roster)
		shared.listedAt = time.Now()
	}
	return shared.latest
}
