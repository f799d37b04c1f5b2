package accounts

import (
	"context"
	"errors"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/db"
)

const (
	maxAppeal          = 300
	appealsPerSanction = 3
)

// Appeal asks the moderators to think again about a run that they hid. If run is 0, it is against the actor's gravest
// sanction that has no open appeal.
func (s *Service) Appeal(ctx context.Context, actor identity.Actor, run db.RunID, text string) (db.Appeal, error) {
	text, err := access.CheckText(text, "appeal", maxAppeal)
	if err != nil {
		return db.Appeal{}, err
	}
	me, err := s.guard.RequireKey(ctx, actor)
	if err != nil {
		return db.Appeal{}, err
	}
	if me.ID == 0 {
		return db.Appeal{}, explainAppeal(db.ErrNoSanction, run)
	}
	defer s.node.RefreshVisits(ctx, actor.Key)
	appeal := db.Appeal{PlayerID: me.ID, Run: run, Text: text, At: time.Now()}
	filed, err := s.db.Appeal(ctx, appeal, appealsPerSanction)
	return filed, explainAppeal(err, run)
}

// explainAppeal turns the database's reasons for not taking an appeal into refusals.
func explainAppeal(err error, run db.RunID) error {
	switch {
	case errors.Is(err, db.ErrNoSanction) && run != 0:
		return refusal.New(refusal.NotFound, "you have no hidden run %d", run).WithAdvice("`runs` lists yours")
	case errors.Is(err, db.ErrNoSanction):
		return refusal.New(refusal.NotFound,
			"you have nothing to appeal against: no ban, restriction, locked name or hidden run")
	case errors.Is(err, db.ErrAppealOpen):
		return refusal.New(refusal.Conflict, "your appeal is already waiting").
			WithAdvice("`appeals` shows the answer when there is one")
	case errors.Is(err, db.ErrTooManyAppeals):
		return refusal.New(refusal.TooMany,
			"you have appealed against this %d times, which is the limit", appealsPerSanction).
			WithAdvice("`appeals` shows the answers")
	}
	return err
}

// MyAppeals lists the actor's appeals, newest first.
func (s *Service) MyAppeals(ctx context.Context, actor identity.Actor) ([]db.Appeal, error) {
	me, err := s.guard.Self(ctx, actor)
	if err != nil || me.ID == 0 {
		return []db.Appeal{}, err
	}
	return s.db.Appeals(ctx, db.AppealFilter{Player: me.ID, Limit: access.MaxListing})
}
