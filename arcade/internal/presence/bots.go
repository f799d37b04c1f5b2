package presence

import (
	"context"
	"slices"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
)

// botChallengeLasts outlasts a match of slow bots.
const botChallengeLasts = 10 * time.Minute

// errBotReplaced ends a bot's earlier connection, since the server may not know yet that its line is dead.
var errBotReplaced = refusal.New(refusal.Conflict, "this bot has connected again, and plays on from there")

// AddBot is [Roster.Add] for a bot. It takes the place of any connection that the bot has already.
func (r *Roster) AddBot(
	arrival Arrival, owner identity.Self, bot db.Bot, eject func(why error),
) (*Visitor, error) {
	v := newVisitor(arrival, owner, eject)
	v.Bot = bot
	v.participant.bot = bot
	v.status = Status{Activity: AsBot}
	if err := r.listBot(v); err != nil {
		return nil, err
	}
	r.SetPublicName(v.participant, publicNameOf(&owner))
	return v, nil
}

func (r *Roster) listBot(v *Visitor) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if earlier := r.bots[v.Bot.ID]; earlier != nil {
		earlier.Eject(errBotReplaced)
	} else if r.maxBots > 0 && len(r.bots) >= r.maxBots {
		r.metrics.Refused(metrics.TooManyBots)
		return refusal.New(refusal.Unavailable, "the arcade has no room for another bot: the limit is %d", r.maxBots).
			WithAdvice("try again later")
	}
	r.visitors[v] = struct{}{}
	r.bots[v.Bot.ID] = v
	r.metrics.Bots.Set(float64(len(r.bots)))
	return nil
}

// dropBot needs the roster's lock.
func (r *Roster) dropBot(v *Visitor) {
	if r.bots[v.Bot.ID] == v {
		delete(r.bots, v.Bot.ID)
	}
	r.metrics.Bots.Set(float64(len(r.bots)))
}

// botHere returns nil for a bot that is not on this node.
func (r *Roster) botHere(bot db.BotID) *Visitor {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.bots[bot]
}

// IsBotConnected reports whether it is, to any node.
func (r *Roster) IsBotConnected(bot db.BotID) bool {
	isIt := func(w Window) bool { return w.Bot == bot }
	hasIt := func(peer *Peer) bool { return slices.ContainsFunc(peer.Windows, isIt) }
	return r.botHere(bot) != nil || slices.ContainsFunc(r.Peers(), hasIt)
}

// botNamed finds a bot on this node by its full name, in any letter case. It returns nil if there is none in sight.
func (r *Roster) botNamed(name string) *Visitor {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, v := range r.bots {
		if v.isListed() && strings.EqualFold(v.participant.Name(), name) {
			return v
		}
	}
	return nil
}

// challengeBot is [Roster.Challenge] for a bot, which cannot be pestered. It accepts once it is out of its match.
func (r *Roster) challengeBot(from, bot *Visitor) (*Challenge, error) {
	now := time.Now()
	c := &Challenge{Room: versus.NewCode(), Lapses: now.Add(botChallengeLasts), from: from, to: []*Visitor{bot}}
	r.challenges.mu.Lock()
	defer r.challenges.mu.Unlock()
	if earlier := bot.Inbox().Challenge; earlier != nil && earlier.Outcome(now) == Unanswered {
		return nil, anotherWaitsFor(bot.Name())
	}
	c.deliver()
	return c, nil
}

// DismissBot ends any connection of a bot, and takes its name off all that spectators see.
func (r *Roster) DismissBot(bot db.BotID, why error) {
	for _, departed := range r.Departed() {
		if departed.bot.ID == bot {
			r.SetPublicName(departed, "")
		}
	}
	if v := r.botHere(bot); v != nil {
		r.Hide(v)
		v.Eject(why)
	}
}

// awaitedMatch stands in for the next match of a connected bot that is not in one.
func awaitedMatch(bot Window) LiveGame {
	live := versus.NoLadderMatch()
	return LiveGame{Node: bot.Node, Players: []string{bot.Name}, Mode: live.Summary().Variant, OfBots: true, live: live}
}

// JoinLadder is [versus.Rooms.JoinLadder] for a connected bot. The room wakes waker.
func (r *Roster) JoinLadder(ctx context.Context, bot *Visitor, waker *wake.Waker, hurry bool) *versus.Member {
	return r.rooms.JoinLadder(ctx, bot.entrant(waker), hurry)
}

// MeetChallenger seats a bot in a challenger's room. The room wakes waker.
func (r *Roster) MeetChallenger(bot *Visitor, waker *wake.Waker, room versus.Code) (*versus.Member, error) {
	return r.rooms.Join(versus.Request{Code: room}, bot.entrant(waker))
}
