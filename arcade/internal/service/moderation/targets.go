package moderation

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/db"
)

// actsFor returns a copy of the act for each of the order's targets.
func (s *Service) actsFor(ctx context.Context, me identity.Self, order Order, act db.Act) ([]db.Act, error) {
	switch action.Named(act.Action).On {
	case action.Runs, action.Match:
		return s.actsOnGames(ctx, me, order.Games, act)
	case action.Appeal:
		return s.actsOnAppeal(ctx, order, act)
	case action.Everyone:
		return []db.Act{act}, nil
	case action.Contest:
		contest, err := s.contests.Find(ctx, order.Target)
		if err != nil {
			return nil, err
		}
		act.Subject = contest.Name
		return []db.Act{act}, s.checkFinal(ctx, act)
	case action.Group:
		group, err := s.findGroup(ctx, order.Target)
		act.Group = group.ID
		act.Subject = group.Name
		return []db.Act{act}, err
	case action.Range:
		addresses, err := access.ParseRange(order.Target)
		act.Subject = addresses.String()
		return []db.Act{act}, err
	default:
		return s.actsOnPlayers(ctx, me, order.Target, act)
	}
}

func (s *Service) actsOnGames(ctx context.Context, me identity.Self, ids []db.GameID, act db.Act) ([]db.Act, error) {
	if len(ids) == 0 || len(ids) > MaxBatch {
		return nil, refusal.New(refusal.Invalid, "give 1 to %d runs, not %d", MaxBatch, len(ids))
	}
	var acts, admissions []db.Act
	// A resumed run is stored in parts, and the latest part stands for them all. This map finds its act by the first.
	indexByFirstPart := map[db.GameID]int{}
	byRun := func(a, b db.GameID) int { return cmp.Compare(a.Run, b.Run) }
	for _, id := range slices.SortedStableFunc(slices.Values(ids), byRun) {
		game, err := s.archive.VisibleGame(ctx, me, id)
		if err != nil {
			return nil, err
		}
		act.Run = id.Run
		act.Match = id.Match
		act.Player = game.Owner
		if i, seen := indexByFirstPart[game.First]; seen {
			acts[i] = act
		} else {
			indexByFirstPart[game.First] = len(acts)
			acts = append(acts, act)
		}
		// Approving a held player's run also admits the player.
		if act.Action == db.ActionApprove && game.Held {
			admission := db.Act{At: act.At, Action: db.ActionAdmit, Player: game.Owner, Reason: act.Reason}
			admissions = appendOnce(admissions, admission)
		}
	}
	return append(acts, admissions...), nil
}

func (s *Service) actsOnPlayers(ctx context.Context, me identity.Self, list string, act db.Act) ([]db.Act, error) {
	ordered := action.Named(act.Action)
	refs := strings.Split(list, ",")
	if len(refs) > 1 && !ordered.TakesSeveral() {
		return nil, refusal.New(refusal.Invalid, "%s takes one player at a time", act.Action)
	}
	if len(refs) > MaxBatch {
		return nil, refusal.New(refusal.Invalid, "give 1 to %d players, not %d", MaxBatch, len(refs)).
			WithAdvice("`admin sweep` takes more")
	}
	var acts []db.Act
	for _, ref := range refs {
		player, err := s.findTarget(ctx, me, ordered, ref)
		if err != nil {
			return nil, err
		}
		onPlayer := act
		onPlayer.Player = player.ID
		if player.ID == 0 {
			onPlayer.Subject = player.Name
		}
		acts = appendOnce(acts, onPlayer)
	}
	return acts, nil
}

func appendOnce(acts []db.Act, act db.Act) []db.Act {
	if slices.Contains(acts, act) {
		return acts
	}
	return append(acts, act)
}

// findTarget looks among the stored players, and then among those online, who may never have been stored.
// It returns a guest as a player with a name and no ID.
func (s *Service) findTarget(
	ctx context.Context, me identity.Self, ordered action.Action, ref string,
) (db.Player, error) {
	isKick := ordered.On == action.Visitor
	player, err := s.findPlayer(ctx, ref)
	switch {
	case errors.Is(err, noSuchPlayer(ref)):
		return s.findUnstored(ctx, ref, isKick)
	case err != nil:
		return db.Player{}, err
	case isKick:
		return player, s.checkOnline(ctx, me, player, ref)
	}
	return player, nil
}

// findUnstored finds a visitor who has no player, and stores one for them if they have a key.
func (s *Service) findUnstored(ctx context.Context, ref string, allowGuest bool) (db.Player, error) {
	visitor, found, err := s.findVisitor(ctx, ref, nil)
	switch {
	case err != nil:
		return db.Player{}, err
	case !found:
		return db.Player{}, noSuchPlayer(ref)
	case !visitor.Guest:
		return s.enrol(ctx, visitor.Fingerprint)
	case !allowGuest:
		return db.Player{}, refusal.New(refusal.Conflict, "%s has no key to act on", visitor.Player).
			WithAdvice("kick them, or block %s", visitor.Address)
	}
	return db.Player{Name: visitor.Player}, nil
}

// checkOnline refuses to kick a player who is not there.
func (s *Service) checkOnline(ctx context.Context, me identity.Self, player db.Player, ref string) error {
	keys, err := s.db.Keys(ctx, player.ID)
	if err != nil {
		return err
	}
	_, found, err := s.findVisitor(ctx, ref, keys)
	if err != nil || found {
		return err
	}
	// A moderator who may not kick this player at all is told that instead.
	if err := s.checkMayActOnPlayer(ctx, me, player.ID); err != nil {
		return err
	}
	name := displayName(player.ID, player.Name)
	return refusal.New(refusal.NotFound, "%s is not online, so there is nobody to kick", name)
}
