package presence

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/throttle"
	"arcade.example/snake/db"
)

const (
	// challengeLasts is how long a challenge waits for its answer.
	challengeLasts = 30 * time.Second
	// declineLasts is how long someone who was declined must leave that player alone.
	declineLasts = 10 * time.Minute
	// challengesAtOnce is how many players one person may bother within challengeLasts.
	challengesAtOnce = 5
)

// Outcome is how a challenge stands.
type Outcome int

// A challenge is withdrawn when its challenger leaves its room. It lapses early if its opponent leaves the arcade.
const (
	Unanswered Outcome = iota
	Accepted
	Declined
	Withdrawn
	Lapsed
)

// Challenge asks a player to a match in a private room, where the challenger waits.
type Challenge struct {
	Room   versus.Code
	Lapses time.Time

	from *Visitor
	// to has each of the opponent's windows on this node.
	to []*Visitor
	// answer is nil until either side has settled the challenge.
	answer atomic.Pointer[answer]
}

type answer struct {
	outcome Outcome
	at      time.Time
}

// Challenger is that visitor's name just now, or empty if it is out of sight.
func (c *Challenge) Challenger() string { return c.from.nameFor(identity.Player) }

// Opponent is the name of the player or the bot that is challenged.
func (c *Challenge) Opponent() string { return c.to[0].Name() }

// OpponentIsBot reports whether the challenge will be accepted as soon as its opponent is free.
func (c *Challenge) OpponentIsBot() bool { return c.to[0].IsBot() }

// OpponentIsInGame reports whether they are playing in each of their windows, and so have not been asked yet.
func (c *Challenge) OpponentIsInGame() bool {
	return !slices.ContainsFunc(c.to, func(v *Visitor) bool { return !v.Status().Busy })
}

// Outcome says how the challenge stands at a time.
func (c *Challenge) Outcome(now time.Time) Outcome {
	switch answer := c.answer.Load(); {
	case answer != nil:
		return answer.outcome
	case c.Challenger() == "":
		return Withdrawn
	case !now.Before(c.Lapses):
		return Lapsed
	}
	return Unanswered
}

// Settle gives the challenge an outcome, and wakes both sides. It reports false if it has one already.
func (c *Challenge) Settle(outcome Outcome) bool {
	now := time.Now()
	if c.Outcome(now) != Unanswered || !c.answer.CompareAndSwap(nil, &answer{outcome, now}) {
		return false
	}
	c.from.Waker.Wake()
	for _, v := range c.to {
		v.Waker.Wake()
	}
	return true
}

// repeatableAt is when the challenger may ask the same player again. Withdrawing does not bring that forward.
func (c *Challenge) repeatableAt(now time.Time) time.Time {
	switch c.Outcome(now) {
	case Accepted:
		return now
	case Declined:
		return c.answer.Load().at.Add(declineLasts)
	default:
		return c.Lapses
	}
}

// samePerson sees through a new name, a new window and a second key. A guest has only their address.
func samePerson(a, b *Visitor) bool {
	if a.Actor.Key == "" && b.Actor.Key == "" {
		return throttle.Group(a.Actor.Address) == throttle.Group(b.Actor.Address)
	}
	return a.Actor.Key == b.Actor.Key || a.Self().ID != 0 && a.Self().ID == b.Self().ID
}

// challenges holds each challenge for as long as it stands in the way of another.
type challenges struct {
	mu     sync.Mutex
	recent []*Challenge
}

// ChallengeFrom returns the unanswered challenge that the player of that name has sent to a visitor, or nil.
func (r *Roster) ChallengeFrom(name string, to *Visitor) *Challenge {
	r.challenges.mu.Lock()
	defer r.challenges.mu.Unlock()
	for _, c := range r.challenges.recent {
		if c.Outcome(time.Now()) == Unanswered && strings.EqualFold(c.Challenger(), name) && samePerson(c.to[0], to) {
			return c
		}
	}
	return nil
}

// Challenge asks the player of that name to a new room, in each of their windows, or else the bot. The challenger must
// join that room, or withdraw. mates are the challenger's.
func (r *Roster) Challenge(from *Visitor, name string, mates db.Groupmates) (*Challenge, error) {
	if from.Self().OffBoards() {
		return nil, refusal.New(refusal.Denied, "you cannot challenge anyone while you are off the boards")
	}
	if bot := r.botNamed(name); bot != nil {
		return r.challengeBot(from, bot)
	}
	if err := checkMayChallenge(from, r.windowsOf(name), name, mates); err != nil {
		return nil, err
	}
	to := r.peopleNamed(name)
	if len(to) == 0 { // They have just left this node.
		return nil, nobodyToChallenge(name)
	}
	now := time.Now()
	c := &Challenge{Room: versus.NewCode(), Lapses: now.Add(challengeLasts), from: from, to: to}
	if err := r.challenges.add(c, now); err != nil {
		return nil, err
	}
	c.deliver()
	return c, nil
}

// peopleNamed finds a player's windows on this node. A bot is not one of its owner's.
func (r *Roster) peopleNamed(name string) []*Visitor {
	isOther := func(v *Visitor) bool { return v.IsBot() || !strings.EqualFold(v.Self().Name, name) }
	return slices.DeleteFunc(r.Visitors(), isOther)
}

func (c *Challenge) deliver() {
	for _, v := range c.to {
		v.UpdateInbox(func(inbox *Inbox) { inbox.Challenge = c })
		v.Waker.Wake()
	}
}

// dropChallengeTo is for a visitor who has left, and needs the roster's lock. Their challenge lapses with their last
// window.
func (r *Roster) dropChallengeTo(v *Visitor) {
	isHere := func(window *Visitor) bool {
		_, here := r.visitors[window]
		return here
	}
	if challenge := v.Inbox().Challenge; challenge != nil && !slices.ContainsFunc(challenge.to, isHere) {
		challenge.Settle(Lapsed)
	}
	// Challenges refer to visitors, so those who have left could otherwise keep each other in memory.
	v.UpdateInbox(func(inbox *Inbox) { inbox.Challenge = nil })
}

// checkMayChallenge goes by the opponent's windows on every node. It answers alike for someone who is not here and
// someone who is only counted.
func checkMayChallenge(from *Visitor, to []Window, name string, mates db.Groupmates) error {
	switch {
	case strings.EqualFold(name, from.Self().Name):
		return refusal.New(refusal.Invalid, "you cannot challenge yourself")
	case !areListed(to):
		return nobodyToChallenge(name)
	}
	for _, w := range to {
		switch {
		case w.Challengers == identity.Nobody:
			return refusal.New(refusal.Denied, "you cannot ask %s, who takes no challenges", w.Name)
		case w.Challengers == identity.Groupmates && !mates[w.Player]:
			return refusal.New(refusal.Denied, "you cannot ask %s, who takes challenges only from their groups", w.Name)
		}
	}
	return nil
}

func nobodyToChallenge(name string) error {
	return refusal.New(refusal.NotFound, "there is no %.60q here to challenge", name).WithAdvice("`who` lists names")
}

func (cs *challenges) expire(now time.Time) {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	cs.recent = slices.DeleteFunc(cs.recent, func(c *Challenge) bool { return !now.Before(c.repeatableAt(now)) })
}

// add refuses a challenge that would pester someone.
func (cs *challenges) add(next *Challenge, now time.Time) error {
	cs.expire(now)
	cs.mu.Lock()
	defer cs.mu.Unlock()
	sent := 0
	for _, c := range cs.recent {
		sameChallenger, sameOpponent := samePerson(c.from, next.from), samePerson(c.to[0], next.to[0])
		if sameChallenger && sameOpponent {
			return tooSoonAfter(c, next.Opponent(), now)
		}
		if sameOpponent && c.Outcome(now) == Unanswered {
			return anotherWaitsFor(next.Opponent())
		}
		if sameChallenger && now.Before(c.Lapses) {
			sent++
		}
	}
	if sent >= challengesAtOnce {
		return refusal.New(refusal.TooMany, "you have just challenged %d players", sent).WithAdvice("wait a moment")
	}
	cs.recent = append(cs.recent, next)
	return nil
}

func anotherWaitsFor(opponent string) error {
	return refusal.New(refusal.Conflict, "another challenge waits for %s to answer", opponent).
		WithAdvice("try again in a moment")
}

func tooSoonAfter(earlier *Challenge, opponent string, now time.Time) error {
	wait := earlier.repeatableAt(now).Sub(now)
	if earlier.Outcome(now) == Declined {
		return refusal.New(refusal.TooMany, "you were declined by %s", opponent).
			WithAdvice("you can ask again in %d min", (wait+time.Minute-1)/time.Minute)
	}
	return refusal.New(refusal.TooMany, "you have just challenged %s", opponent).
		WithAdvice("you can ask again in %d s", (wait+time.Second-1)/time.Second)
}
