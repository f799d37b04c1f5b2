package service

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// MaxBatch is the most runs or players that one order takes.
const MaxBatch = 500

// Order is what a moderator asks for. Each action reads the fields it needs.
type Order struct {
	Action db.Action
	Runs   []db.RunID
	// Target is an address range, or players with commas between them.
	Target string
	// Reason is also an announcement's text.
	Reason string
	// Until is for an action that can end. Zero means never.
	Until   time.Time
	NewName string
	// Lift has an answer end the sanction that was appealed against.
	Lift bool
}

// Moderate carries out an order and logs it, wholly or not at all. It returns the log's new entries.
func (s *Service) Moderate(ctx context.Context, actor identity.Actor, order Order) ([]LogEntry, error) {
	me, err := s.staff(ctx, actor)
	if err != nil {
		return nil, err
	}
	a := action.Named(order.Action)
	if err := checkMayDo(me, a); err != nil {
		return nil, err
	}
	act, err := order.check(a)
	if err == nil && a.TakesName {
		err = s.checkName(ctx, order.NewName)
	}
	if err != nil {
		return nil, err
	}
	acts, err := s.aim(ctx, me, order, act)
	if err != nil {
		return nil, err
	}
	logged, err := s.enact(ctx, me, acts)
	if err == nil && order.Action == db.ActionEndContest {
		s.awaitEnd(ctx, order.Target)
	}
	return logged, err
}

func (s *Service) enact(ctx context.Context, me identity.Self, acts []db.Act) ([]LogEntry, error) {
	return s.carryOut(ctx, me, acts, s.enacting(ctx, acts))
}

func (s *Service) enacting(ctx context.Context, acts []db.Act) writeAs {
	return func(signer db.PlayerID) ([]db.LogEntry, error) {
		for i := range acts {
			acts[i].Actor = signer
		}
		return s.db.Moderate(ctx, acts...)
	}
}

// check returns the act that is ordered, without its target.
func (o Order) check(a action.Action) (act db.Act, err error) {
	// Ends are shown to the second, so they fall on one.
	until := o.Until.Add(time.Second - 1).Truncate(time.Second)
	act = db.Act{At: time.Now(), Action: a.Name, Until: until, NewName: o.NewName}
	switch {
	case a.On == action.Everyone:
		act.Reason, err = checkText(o.Reason, "announcement")
	case a.Speaks:
		act.Reason, err = checkText(o.Reason, string(a.Name))
	case !a.ReasonOptional || o.Reason != "":
		act.Reason, err = checkText(o.Reason, "reason")
	}
	return act, err
}

// aim returns the act once for each of the order's targets.
func (s *Service) aim(ctx context.Context, me identity.Self, order Order, act db.Act) ([]db.Act, error) {
	switch action.Named(act.Action).On {
	case action.Runs:
		return s.aimAtRuns(ctx, me, order.Runs, act)
	case action.Appeal:
		return s.aimAtAppeal(ctx, order, act)
	case action.Everyone:
		return []db.Act{act}, nil
	case action.Contest:
		contest, err := s.Contest(ctx, order.Target)
		act.Subject = contest.Name
		return []db.Act{act}, err
	case action.Match:
		return s.aimAtMatches(ctx, me, order.Target, act)
	case action.Range:
		blocked, err := ParseRange(order.Target)
		act.Subject = blocked.String()
		return []db.Act{act}, err
	default:
		return s.aimAtPlayers(ctx, me, order, act)
	}
}

func (s *Service) aimAtPlayers(ctx context.Context, me identity.Self, order Order, act db.Act) ([]db.Act, error) {
	refs := strings.Split(order.Target, ",")
	if len(refs) > 1 && !action.Named(act.Action).TakesSeveral() {
		return nil, refusal.New(refusal.Invalid, "%s takes one player at a time", act.Action)
	} else if len(refs) > MaxBatch {
		return nil, refusal.New(refusal.Invalid, "give 1 to %d players, not %d", MaxBatch, len(refs)).
			WithAdvice("`admin sweep` takes more")
	}
	var acts []db.Act
	for _, order.Target = range refs {
		player, err := s.findTarget(ctx, me, order)
		if err != nil {
			return nil, err
		}
		act.Player, act.Subject = player.ID, ""
		if player.ID == 0 {
			act.Subject = player.Name
		}
		if !slices.Contains(acts, act) {
			acts = append(acts, act)
		}
	}
	return acts, nil
}

func (s *Service) aimAtRuns(ctx context.Context, me identity.Self, ids []db.RunID, act db.Act) ([]db.Act, error) {
	if len(ids) == 0 || len(ids) > MaxBatch {
		return nil, refusal.New(refusal.Invalid, "give 1 to %d runs, not %d", MaxBatch, len(ids))
	}
	var acts, admissions []db.Act
	firsts := map[db.RunID]int{}
	for _, id := range slices.Sorted(slices.Values(ids)) {
		run, err := s.visibleRun(ctx, me, id)
		if err != nil {
			return nil, err
		}
		act.Run, act.Player = id, run.PlayerID
		if i, seen := firsts[run.First]; seen { // the latest part stands for them all
			acts[i] = act
		} else {
			firsts[run.First], acts = len(acts), append(acts, act)
		}
		// To approve a held player's run is to approve of them.
		admission := db.Act{At: act.At, Action: db.ActionAdmit, Player: run.PlayerID, Reason: act.Reason}
		if act.Action == db.ActionApprove && run.Status == db.StatusHeld && !slices.Contains(admissions, admission) {
			admissions = append(admissions, admission)
		}
	}
	return append(acts, admissions...), nil
}

// writeAs makes a change, and logs it as that player's.
type writeAs func(signer db.PlayerID) ([]db.LogEntry, error)

// carryOut writes, if me may touch the target of every act.
func (s *Service) carryOut(ctx context.Context, me identity.Self, acts []db.Act, write writeAs) ([]LogEntry, error) {
	for _, act := range acts {
		if err := s.checkMayTouch(ctx, me, act); err != nil {
			return nil, err
		}
	}
	if me.ID == 0 && me.Fingerprint != "" { // the log needs an ID for an admin who has never played
		player, err := s.db.Enrol(ctx, s.identify(identity.Actor{Key: me.Fingerprint}))
		if err != nil {
			return nil, err
		}
		me.ID = player.ID
	}
	logged, err := write(me.ID)
	if unchanged, ok := errors.AsType[*db.NoChangeError](err); ok {
		return nil, s.explainUnchanged(ctx, unchanged.Act)
	} else if err != nil {
		return nil, explainTaken(err, acts[0].NewName)
	}
	s.pollNow.Send()
	s.upkeepNow.Send()
	if action.Named(logged[0].Action).On == action.Range { // a sweep's first entry stands for the rest
		logged = logged[:1]
	}
	return convert(logged, describe), nil
}

func (s *Service) explainUnchanged(ctx context.Context, act db.Act) error {
	player, _ := s.player(ctx, act.Player) // without a name, the ID serves
	target := describe(db.LogEntry{Act: act, PlayerName: player.Name}).Target
	return refusal.New(refusal.Conflict, "%s %s, so nothing was changed", target, action.Named(act.Action).AlreadySo)
}
