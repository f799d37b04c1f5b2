package moderation

import (
	"context"
	"strconv"

	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// liftedBy has the action that ends each thing that can be appealed against.
var liftedBy = map[db.Action]db.Action{
	db.ActionBan:      db.ActionUnban,
	db.ActionRestrict: db.ActionUnrestrict,
	db.ActionRename:   db.ActionUnlock,
	db.ActionHide:     db.ActionRestore,
}

// actsOnAppeal returns the answer to an appeal, and the act that lifts its sanction if the order asks for that.
func (s *Service) actsOnAppeal(ctx context.Context, order Order, answer db.Act) ([]db.Act, error) {
	appeal, err := s.findAppeal(ctx, order.Target)
	if err != nil {
		return nil, err
	}
	answer.Player = appeal.PlayerID
	answer.Appeal = appeal.ID
	if !order.Lift {
		return []db.Act{answer}, nil
	}
	if !appeal.InForce {
		return nil, refusal.New(refusal.Conflict, "the sanction of appeal %d has ended already", appeal.ID).
			WithAdvice("answer it without --lift")
	}
	lift := db.Act{
		At:     answer.At,
		Action: liftedBy[appeal.Against],
		Player: appeal.PlayerID,
		Run:    appeal.Run,
		Reason: answer.Reason,
	}
	// The lift comes first, as an undo goes by an action's first entry.
	return []db.Act{lift, answer}, nil
}

// findAppeal finds an unanswered appeal by its ID, or by a player who has only one to answer.
func (s *Service) findAppeal(ctx context.Context, ref string) (db.Appeal, error) {
	filter, err := s.appealFilter(ctx, ref)
	if err != nil {
		return db.Appeal{}, err
	}
	appeals, err := s.db.Appeals(ctx, filter)
	if err != nil {
		return db.Appeal{}, err
	}
	var inForce, lapsed []db.Appeal
	for _, appeal := range appeals {
		switch {
		case appeal.Answer != "":
			continue
		case appeal.InForce:
			inForce = append(inForce, appeal)
		default:
			lapsed = append(lapsed, appeal)
		}
	}
	switch {
	case len(inForce) > 1:
		return db.Appeal{}, refusal.New(refusal.Invalid, "%s has %d open appeals", ref, len(inForce)).
			WithAdvice("give one's ID, which `admin queue` shows")
	case len(inForce) == 1:
		return inForce[0], nil
	case len(lapsed) > 0:
		return lapsed[0], nil
	}
	return db.Appeal{}, refusal.New(refusal.NotFound, "there is no appeal to answer for %q", ref).
		WithAdvice("`admin queue` lists them")
}

func (s *Service) appealFilter(ctx context.Context, ref string) (db.AppealFilter, error) {
	if id, err := strconv.ParseInt(ref, 10, 64); err == nil && id > 0 {
		return db.AppealFilter{ID: db.AppealID(id)}, nil
	}
	player, err := s.findPlayer(ctx, ref)
	return db.AppealFilter{Player: player.ID}, err
}
