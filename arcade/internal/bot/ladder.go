package bot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/bots"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
)

const (
	// maxSilentMatches in a row, each without one good answer, end the session. Challenges do not count, since a
	// distant bot may be too late for all their ticks.
	maxSilentMatches = 3
	// longWait is more than a heat takes to gather.
	longWait = 3 * time.Second
)

var errSilent = refusal.New(refusal.Invalid, "your bot gave no good answer in %d matches in a row", maxSilentMatches).
	WithAdvice("the lines above give the cause")

// ladder is a session's part in the bots' ladder.
type ladder struct {
	*Session
	hasPlayed     bool
	silentMatches int
	// told is the delay that the author has last heard of.
	told delay
}

// playNext plays the next match, or waits out a delay. It returns early when unchallenged ends, unless another
// connected bot is in the match. An error means that the bot must go.
func (l *ladder) playNext(unchallenged context.Context) error {
	delayed, err := l.findDelay()
	if err != nil {
		return err
	}
	if delayed != (delay{}) {
		l.waitOut(unchallenged, delayed)
		return nil
	}
	l.told = delay{}
	seat := l.queue(unchallenged)
	if seat == nil {
		return nil
	}
	defer seat.leave()
	l.hasPlayed = true
	playUntil := l.ctx
	if seat.isAloneWithHouseBots() {
		playUntil = unchallenged
	}
	if finished := seat.playMatch(playUntil); !finished {
		seat.callOff()
		return nil
	}
	return l.countSilence(seat.answered)
}

func (l *ladder) countSilence(answered bool) error {
	if answered {
		l.silentMatches = 0
		return nil
	}
	l.silentMatches++
	if l.silentMatches == maxSilentMatches {
		return errSilent
	}
	return nil
}

// queue returns nil if ctx ends before the bot has a seat.
func (l *ladder) queue(ctx context.Context) *seat {
	notice := time.AfterFunc(longWait, func() { l.say("Waiting for other bots to finish their matches.") })
	defer notice.Stop()
	seat := l.newSeat()
	hurry := !l.hasPlayed // Its author is waiting to see the first.
	seat.member = l.node.Roster.JoinLadder(ctx, l.visitor, seat.changes.Waker, hurry)
	if seat.member == nil {
		return nil
	}
	seat.position = seat.member.Position()
	return seat
}

// delay is a reason to start no match just now.
type delay struct {
	news       string
	checkEvery time.Duration
}

var (
	// Bots' matches would fill the journal, and leave no room for people's runs.
	forDatabase = delay{"The ladder waits, as the arcade cannot use its database just now.", 5 * time.Second}
	forTomorrow = delay{
		fmt.Sprintf("That is all for today: the limit is %d matches. The ladder goes on after 00:00 UTC, "+
			"and people can challenge your bot meanwhile.", db.BotMatchesPerDay),
		time.Minute,
	}
)

func (l *ladder) findDelay() (delay, error) {
	if l.node.Saver.DatabaseFailing() {
		return forDatabase, nil
	}
	switch mayPlay, err := l.node.Bots.MayPlayToday(l.ctx, l.visitor.Actor, l.visitor.Bot); {
	case errors.Is(err, bots.ErrGone), errors.Is(err, context.Canceled):
		return delay{}, err
	case err != nil:
		return forDatabase, nil
	case !mayPlay:
		return forTomorrow, nil
	}
	return delay{}, nil
}

func (l *ladder) waitOut(ctx context.Context, delayed delay) {
	if delayed != l.told {
		l.say("%s", delayed.news)
		l.told = delayed
	}
	// All bots check at the same moments, so that they go on in the same heat.
	nextCheck := time.Now().Truncate(delayed.checkEvery).Add(delayed.checkEvery)
	wake.Sleep(ctx, time.Until(nextCheck))
}
