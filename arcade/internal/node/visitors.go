package node

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/resume"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/service/bots"
	"arcade.example/snake/db"
)

const lookupTimeout = 3 * time.Second

// Enter puts a visitor on the roster, unless they are banned. If the database is down they may play, and are looked up
// when it is back.
func (n *Node) Enter(ctx context.Context, arrival presence.Arrival, eject func(why error)) (*presence.Visitor, error) {
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	enforced := n.enforced.Load()
	me, lookupErr := n.Access.Self(ctx, arrival.Actor)
	if err := access.CheckNotBanned(me); err != nil {
		n.Metrics.Refused(metrics.Banned)
		return nil, err
	}
	if me.Guest {
		me.Name = fmt.Sprint("guest-", 100_000+rand.IntN(900_000))
	}
	if known := arrival.AtHome; known != nil && (me.Guest || lookupErr != nil) {
		me.ID = known.Player
		me.Name = known.Name
		me.Sanctions = known.Sanctions
		me.Settings = known.Settings
	}
	v := n.Roster.Add(arrival, me, eject)
	offer, offerErr := n.offer(ctx, me)
	missedAnAct := enforced != n.enforced.Load()
	v.UpdateInbox(func(inbox *presence.Inbox) {
		inbox.Offer = offer
		inbox.Stale = inbox.Stale || lookupErr != nil || offerErr != nil || missedAnAct
	})
	return v, nil
}

// EnterBot is [Node.Enter] for a bot, which needs the database.
func (n *Node) EnterBot(
	ctx context.Context, arrival presence.Arrival, bot db.Bot, eject func(why error),
) (*presence.Visitor, error) {
	owner, err := n.Access.Self(ctx, arrival.Actor)
	if err != nil {
		return nil, err
	}
	v, err := n.Roster.AddBot(arrival, owner, bot, eject)
	if err != nil {
		return nil, err
	}
	n.refresh(ctx, v) // A moderator may have acted before the bot was on the roster.
	return v, nil
}

// refreshVisitors looks up again whoever is here, or was lately, with one of the keys.
func (n *Node) refreshVisitors(ctx context.Context, keys ...db.Fingerprint) {
	if len(keys) == 0 {
		return
	}
	for _, v := range n.Roster.Visitors() {
		if slices.Contains(keys, v.Actor.Key) {
			n.refresh(ctx, v)
		}
	}
	for _, departed := range n.Roster.Departed() {
		// One who is hidden stays so, as a key that was forgotten may come back as someone else.
		if departed.Key != "" && departed.Name() != "" && slices.Contains(keys, departed.Key) {
			name, _ := n.publicName(ctx, db.PlayerFilter{Key: departed.Key}) // When in doubt, they are hidden.
			n.Roster.SetPublicName(departed, name)
		}
	}
}

// publicName is empty for a player who is off the boards, or is not found.
func (n *Node) publicName(ctx context.Context, player db.PlayerFilter) (string, error) {
	found, err := n.db.Players(ctx, player)
	if err != nil || len(found) == 0 || found[0].OffBoards {
		return "", err
	}
	return found[0].Name, nil
}

// refresh looks a visitor up again, and ejects them if they may no longer be here. If it fails, the next poll retries.
func (n *Node) refresh(ctx context.Context, v *presence.Visitor) {
	me, err := n.Access.Self(ctx, v.Actor)
	if errors.Is(err, db.ErrForgotten) {
		n.Roster.Hide(v)
		v.Eject(identity.ErrForgotten)
	}
	var offer *resume.Offer
	if err == nil {
		offer, err = n.offer(ctx, me)
	}
	v.UpdateInbox(func(inbox *presence.Inbox) { inbox.Stale = err != nil })
	if err != nil {
		return
	}
	banned, blocked := access.CheckNotBanned(me), n.Access.CheckAddress(ctx, v.Actor)
	if why := cmp.Or(banned, blocked); why != nil {
		v.Remove(why)
	}
	// Sanctions reach a visitor by their key, so a bot whose key has left its owner would escape them.
	if v.IsBot() && v.Bot.Owner != me.ID {
		n.Roster.DismissBot(v.Bot.ID, bots.ErrGone)
		return
	}
	if me.Guest { // A guest keeps the name that they were given.
		return
	}
	n.Roster.UpdateSelf(v, &me, offer)
}

// identify says whom to store a visitor's work as, or refuses it.
func (n *Node) identify(ctx context.Context, actor identity.Actor) (db.Identity, error) {
	me, err := n.Access.Self(ctx, actor)
	if err != nil {
		return db.Identity{}, err
	}
	return n.Access.Identity(actor), n.Access.CheckNewPlayerLimit(me, actor)
}
