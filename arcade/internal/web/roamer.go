package web

import (
	"cmp"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game"
)

const (
	// lingerTime is how long a roamer stays with a game that has stopped, which leaves time to read how that ended.
	lingerTime = 5 * time.Second
	// reviewGap is how long it stays with a game in progress before it takes a better one.
	reviewGap = 10 * time.Second
)

// roamer is a [game.Source] of a final, or else of whichever game is best.
type roamer struct {
	viewing
	onlyFinals bool
	// It may leave its game at reviewAt, or at idleAt if that has stopped.
	reviewAt, idleAt time.Time
}

func (r *roamer) Next(now time.Time, limit game.Size) (*game.Frame, time.Time) {
	r.searchIfDue(now, func(games gameList) { r.search(games, now) })
	frame, due := r.next(now, limit)
	isFinal := frame.Room.Final != ""
	if frame.Phase.InProgress() || isFinal {
		r.idleAt = now.Add(lingerTime)
	}
	if r.source == nil || goesOn(frame) || isFinal {
		return frame, due
	}
	return r.betweenGames(cmp.Or(frame.Player, r.watched.Handle()), frame), due
}

func (r *roamer) search(games gameList, now time.Time) {
	switch {
	case games.final.Final != "":
		r.open(games.final)
	case len(games.inProgress) > 0 && !r.onlyFinals && r.mayLeave(games, now):
		r.open(games.inProgress[0])
		r.reviewAt = now.Add(reviewGap)
	}
}

func (r *roamer) mayLeave(games gameList, now time.Time) bool {
	if slices.ContainsFunc(games.inProgress, r.watched.Is) {
		return !now.Before(r.reviewAt)
	}
	return r.source == nil || !now.Before(r.idleAt)
}

func (r *roamer) annotate(live *liveFrame, now time.Time) {
	live.Idle = live.Idle || !now.Before(r.idleAt)
}
