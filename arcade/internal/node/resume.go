package node

import (
	"cmp"
	"context"
	"errors"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/resume"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/db"
)

// offer is what a visitor's menu should put first, if anything.
func (n *Node) offer(ctx context.Context, me identity.Self) (*resume.Offer, error) {
	if me.Guest {
		return nil, nil
	}
	return n.Keeper.Offer(ctx, me.Fingerprint, me.ID)
}

// FindResumable returns what to give [Node.TakeRun] for the actor's run with that ID, or for 0 their latest.
// It takes nothing from any window.
func (n *Node) FindResumable(ctx context.Context, actor identity.Actor, id db.RunID) (db.RunToken, error) {
	if actor.Key == "" {
		return "", refusal.New(refusal.Denied, "a guest's run is not kept").WithAdvice(identity.GuestAdvice)
	}
	me, err := n.Access.Self(ctx, actor)
	if err = cmp.Or(err, access.CheckNotBanned(me)); err != nil {
		return "", err
	}
	token, err := n.Keeper.Find(ctx, actor.Key, id)
	if errors.Is(err, db.ErrNotFound) {
		return "", runs.NotYours(id)
	}
	return token, err
}

// TakeRun gives a visitor a run that was found or offered, taking it from any other window that has it.
func (n *Node) TakeRun(ctx context.Context, v *presence.Visitor, token db.RunToken) (resume.Taken, error) {
	taken, err := n.Keeper.Take(ctx, v.Window(), token)
	if err != nil {
		n.refresh(ctx, v) // Their menu may be offering a run that is gone.
	}
	return taken, err
}

// followLeases gives up the runs that are wanted elsewhere, and renews the offers in menus.
func (p *poller) followLeases(ctx context.Context) error {
	keys, err := p.Keeper.FollowLeases(ctx, p.seen.Revision)
	p.refreshVisitors(ctx, keys...)
	return err
}
