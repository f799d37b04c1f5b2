package web

import (
	"slices"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
)

const (
	// searchGap is how often a follower looks at the list of games.
	searchGap = time.Second
	// lingerTime is how long it stays with a game that has stopped, which leaves time to read how that ended.
	lingerTime = 5 * time.Second
	// reviewGap is how long it follows a game in progress before it takes a better one.
	reviewGap = 10 * time.Second
)

// follower is a [game.Source] that goes from game to game, and shows each one's ending until the next is under way.
// It follows one player, or else roams to whichever game is best.
type follower struct {
	roster *presence.Roster
	games  func() gameList
	roams  bool

	// player is whom it follows. Their window, once it is known, tells of any change to that name.
	player string
	window *presence.Visitor
	// watched is zero, and source nil, before the first game.
	watched presence.LiveGame
	source  game.Source
	// It next looks at the list at searchAt. One that roams leaves a game at reviewAt, or at idleAt if that has stopped.
	searchAt, reviewAt, idleAt time.Time
}

func (f *follower) Next(now time.Time, limit game.Size) (*game.Frame, time.Time) {
	if f.window != nil {
		f.player = f.window.Self().Name
	}
	if !now.Before(f.searchAt) {
		f.searchAt = now.Add(searchGap)
		f.search(now)
	}
	frame, due := noGame(), now.Add(game.LongestPoll)
	if f.source != nil {
		frame, due = f.source.Next(now, limit)
	}
	if frame.Phase.InProgress() || frame.Room.Final != "" {
		f.idleAt = now.Add(lingerTime)
	}
	return f.choose(frame), due
}

func noGame() *game.Frame { return &game.Frame{Phase: game.Away} }

// choose shows the source's frame while that is worth seeing, and otherwise the player's last ending.
func (f *follower) choose(frame *game.Frame) *game.Frame {
	if f.goesOn(frame) {
		return frame
	}
	if last, found := f.roster.EndingOf(f.player); found {
		return last
	}
	if frame.Phase == game.Waiting && frame.Variant.Kind != game.Versus {
		return frame
	}
	return noGame()
}

// goesOn is true of the world even after a death, as its field still moves. It is true of a final from its call until
// it is taken down, except that a finalist's own page moves on.
func (f *follower) goesOn(frame *game.Frame) bool {
	switch frame.Variant.Kind {
	case game.World:
		return frame.Phase != game.Away
	case game.Versus:
		if frame.Room.Final != "" && strings.EqualFold(f.player, f.watched.Handle()) {
			return true
		}
		// A room goes on to other matches, with or without them.
		isTheirs := func(s game.Snake) bool { return f.roams || strings.EqualFold(s.Name, f.player) }
		awaitsStart := frame.Room.Final != "" && frame.Phase == game.Waiting
		return awaitsStart || frame.Phase.InProgress() && slices.ContainsFunc(frame.Snakes, isTheirs)
	default:
		return frame.Phase.InProgress() || frame.Phase == game.Paused
	}
}

// isIdle reports whether a follower that roams has had nothing that moves for a while.
func (f *follower) isIdle(now time.Time) bool { return f.roams && !now.Before(f.idleAt) }

func (f *follower) search(now time.Time) {
	games := f.games()
	if f.watched.Final != "" && !games.final.Is(f.watched) { // It has been taken down.
		f.Close()
		f.watched, f.source = presence.LiveGame{}, nil
		f.idleAt = now
	}
	if !f.roams {
		if live, found := presence.GameOf(f.player, games.all); found {
			f.watch(live, f.player)
		}
		return
	}
	best, found := games.best()
	hasJustStopped := now.Before(f.idleAt) && !slices.ContainsFunc(games.inProgress, f.watched.Is)
	mayLeave := f.isIdle(now) || !hasJustStopped && !now.Before(f.reviewAt)
	if found && (mayLeave || best.Final != "") {
		f.reviewAt = now.Add(reviewGap)
		f.watch(best, best.Handle())
	}
}

// watch keeps its source if the game is the same, as a new one would start with another view of the world.
func (f *follower) watch(live presence.LiveGame, player string) {
	if live.Is(f.watched) && player == f.player && f.window != nil {
		return
	}
	f.player = player
	f.window = f.roster.Named(player)
	if !live.Is(f.watched) {
		f.Close()
		f.watched = live
		f.source = live.Watch(func() identity.Role { return identity.Player })
	}
}

func (f *follower) Close() {
	if f.source != nil {
		f.source.Close()
	}
}
