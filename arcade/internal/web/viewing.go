package web

import (
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/db"
)

// searchGap is how often a feed looks at the list of games.
const searchGap = time.Second

// viewing is the game that a feed has open, if any, and what to show once that has stopped.
type viewing struct {
	roster *presence.Roster
	games  func() gameList
	// isShown asks the database whether a stored game is still public.
	isShown func(db.GameID) bool

	watched  presence.LiveGame
	source   game.Source
	searchAt time.Time
	// checked is the stored game that was last asked about, and shown the answer.
	checked db.GameID
	shown   bool
}

// open keeps its source if the game is the same, as a new one would start with another view of the world.
func (v *viewing) open(live presence.LiveGame) {
	if !live.Is(v.watched) {
		v.Close()
		v.watched = live
		v.source = live.Watch(func() identity.Role { return identity.Player })
	}
}

func (v *viewing) Close() {
	if v.source != nil {
		v.source.Close()
	}
	v.watched = presence.LiveGame{}
	v.source = nil
}

// searchIfDue calls search with the list of games. It first closes a final that has been taken down.
func (v *viewing) searchIfDue(now time.Time, search func(gameList)) {
	if now.Before(v.searchAt) {
		return
	}
	v.searchAt = now.Add(searchGap)
	v.checked = db.GameID{}
	games := v.games()
	if v.watched.Final != "" && !games.final.Is(v.watched) {
		v.Close()
	}
	search(games)
}

func (v *viewing) next(now time.Time, limit game.Size) (*game.Frame, time.Time) {
	if v.source == nil {
		return noGame(), now.Add(game.LongestPoll)
	}
	return v.source.Next(now, limit)
}

func noGame() *game.Frame { return &game.Frame{Phase: game.Away} }

// goesOn reports whether a frame's game is still worth showing. The world is even after a death, as its field moves.
func goesOn(f *game.Frame) bool {
	inWorld := f.Variant.Kind == game.World && f.Phase != game.Away
	awaitsFinalists := f.Room.Final != "" && f.Phase == game.Waiting
	return f.Phase.InProgress() || f.Phase == game.Paused || inWorld || awaitsFinalists
}

// betweenGames is what to show of a player who has no game that goes on: their last ending, or else a run that they
// have not started yet.
func (v *viewing) betweenGames(player string, open *game.Frame) *game.Frame {
	if last, found := v.lastEnding(player); found {
		return last
	}
	if open.Phase == game.Waiting && open.Variant.Kind != game.Versus {
		return open
	}
	return noGame()
}

// lastEnding leaves out a game that has been hidden, withdrawn or voided since.
func (v *viewing) lastEnding(player string) (_ *game.Frame, found bool) {
	last, found := v.roster.EndingOf(player)
	if !found || last.Saved.IsZero() {
		return last, found
	}
	if last.Saved != v.checked {
		v.checked = last.Saved
		v.shown = v.isShown(last.Saved)
	}
	return last, v.shown
}
