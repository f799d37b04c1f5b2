package service

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

const (
	maxAppeal          = 300
	appealsPerSanction = 3
)

// Appeal asks the moderators to think again about the actor's gravest sanction that has no open appeal,
// or about a run that they hid.
func (s *Service) Appeal(ctx context.Context, actor identity.Actor, run db.RunID, text string) (db.Appeal, error) {
	text, err := checkTextWithin(text, "appeal", maxAppeal)
	if err != nil {
		return db.Appeal{}, err
	}
	me, err := s.keyHolder(ctx, actor)
	if err != nil {
		return db.Appeal{}, err
	}
	filed, err := db.Appeal{}, db.ErrNoSanction
	if me.ID != 0 {
		defer s.refreshVisits(ctx, actor.Key)
		filed, err = s.db.Appeal(ctx, db.Appeal{PlayerID: me.ID, Run: run, Text: text, At: time.Now()}, appealsPerSanction)
	}
	switch {
	case errors.Is(err, db.ErrNoSanction) && run != 0:
		err = refusal.New(refusal.NotFound, "you have no hidden run %d", run).WithAdvice("`runs` lists yours")
	case errors.Is(err, db.ErrNoSanction):
		err = refusal.New(refusal.NotFound,
			"you have nothing to appeal against: no ban, restriction, locked name or hidden run")
	case errors.Is(err, db.ErrAppealOpen):
		err = refusal.New(refusal.Conflict, "your appeal is already waiting").
			WithAdvice("`appeals` shows the answer when there is one")
	case errors.Is(err, db.ErrTooManyAppeals):
		err = refusal.New(refusal.TooMany, "you have appealed against this %d times, which is the limit", appealsPerSanction).
			WithAdvice("`appeals` shows the answers")
	}
	return filed, err
}

// MyAppeals lists the actor's appeals, newest first.
func (s *Service) MyAppeals(ctx context.Context, actor identity.Actor) ([]db.Appeal, error) {
	me, err := s.Self(ctx, actor)
	if err != nil || me.ID == 0 {
		return []db.Appeal{}, err
	}
	return s.db.Appeals(ctx, db.AppealFilter{Player: me.ID, Limit: MaxListing})
}

// aimAtAppeal takes an appeal's ID, or a player who has only one to answer.
func (s *Service) aimAtAppeal(ctx context.Context, order Order, act db.Act) ([]db.Act, error) {
	ref, want := order.Target, db.AppealFilter{}
	if id, err := strconv.ParseInt(ref, 10, 64); err == nil && id > 0 {
		want.ID = db.AppealID(id)
	} else if player, err := s.findPlayer(ctx, ref); err != nil {
		return nil, err
	} else {
		want.Player = player.ID
	}
	appeals, err := s.db.Appeals(ctx, want)
	appeals = slices.DeleteFunc(appeals, func(a db.Appeal) bool { return a.Answer != "" })
	if slices.ContainsFunc(appeals, func(a db.Appeal) bool { return a.InForce }) {
		appeals = slices.DeleteFunc(appeals, func(a db.Appeal) bool { return !a.InForce })
	}
	switch {
	case err != nil:
		return nil, err
	case len(appeals) == 0:
		return nil, refusal.New(refusal.NotFound, "there is no appeal to answer for %q", ref).
			WithAdvice("`admin queue` lists them")
	case len(appeals) > 1 && appeals[0].InForce:
		return nil, refusal.New(refusal.Invalid, "%s has %d open appeals", ref, len(appeals)).
			WithAdvice("give one's ID, which `admin queue` shows")
	}
	appeal := appeals[0]
	act.Player, act.Subject = appeal.PlayerID, appeal.Subject()
	switch {
	case !order.Lift:
		return []db.Act{act}, nil
	case !appeal.InForce:
		return nil, refusal.New(refusal.Conflict, "the sanction of appeal %d has ended already", appeal.ID).
			WithAdvice("answer it without --lift")
	}
	// The lifting comes first, as an undo goes by an action's first entry.
	lifting := db.Act{At: act.At, Action: liftedBy[appeal.Against], Player: act.Player, Run: appeal.Run,
		Reason: act.Reason}
	return []db.Act{lifting, act}, nil
}

// liftedBy has the action that ends each thing that can be appealed against.
var liftedBy = map[db.Action]db.Action{
	db.ActionBan:      db.ActionUnban,
	db.ActionRestrict: db.ActionUnrestrict,
	db.ActionRename:   db.ActionUnlock,
	db.ActionHide:     db.ActionRestore,
}

// Contact is how to reach the moderators, if they have said.
func (s *Service) Contact() string { return s.settings.Load().Contact }

// addRecourse tells someone under a sanction whom to ask, and how their appeal stands.
func (s *Service) addRecourse(ctx context.Context, me *identity.Self) error {
	if me.Sanctions == (identity.Sanctions{}) {
		return nil
	}
	settings, err := s.readSettings(ctx)
	me.Contact = settings.Contact
	if err != nil || me.ID == 0 {
		return err
	}
	appeals, err := s.db.Appeals(ctx, db.AppealFilter{Player: me.ID, Limit: MaxListing})
	if i := slices.IndexFunc(appeals, func(a db.Appeal) bool { return a.InForce && a.Against == me.Gravest() }); i >= 0 {
		me.Appeal = &appeals[i]
	}
	return err
}
