package web

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/presence"
)

// follower is a [game.Source] of one player's games. It shows each one's ending until the next is under way.
type follower struct {
	viewing
	name string
	// player tells of any change to that name. It is nil until they have had something to show.
	player *presence.Participant
}

func (f *follower) Next(now time.Time, limit game.Size) (*game.Frame, time.Time) {
	if f.player != nil {
		f.name = cmp.Or(f.player.Name(), f.name)
	}
	f.searchIfDue(now, f.search)
	frame, due := f.next(now, limit)
	if goesOn(frame) && f.isIn(frame) {
		return frame, due
	}
	return f.betweenGames(f.name, frame), due
}

func (f *follower) search(games gameList) {
	live, isPlaying := presence.GameOf(f.name, games.all)
	if isPlaying {
		f.open(live)
	}
	if _, hasPlayed := f.roster.EndingOf(f.name); isPlaying || hasPlayed {
		f.player = cmp.Or(f.roster.ParticipantNamed(f.name), f.player)
	}
}

// isIn is false of a match that their room has gone on to without them.
func (f *follower) isIn(frame *game.Frame) bool {
	if frame.Variant.Kind != game.Versus || frame.Phase == game.Waiting {
		return true
	}
	return slices.ContainsFunc(frame.Snakes, func(s game.Snake) bool { return strings.EqualFold(s.Name, f.name) })
}

func (f *follower) annotate(live *liveFrame, _ time.Time) {
	if f.player != nil {
		live.Follows = f.player.Name()
	}
}
