package moderation

import (
	"context"
	"errors"
	"time"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/db"
)

// MaxBatch is the most runs, matches or players that one order takes.
const MaxBatch = 500

// Order is what a moderator asks for. Each action reads the fields it needs.
type Order struct {
	Action db.Action
	// Games are the runs or the matches of a verdict.
	Games []db.GameID
	// Target is an address range, a contest, a group or an appeal, or else players with commas between them.
	Target string
	// Reason is also the text of an announcement or an answer.
	Reason string
	// Until is for an action that can end. Zero means never.
	Until   time.Time
	NewName string
	// Lift has an answer end the sanction that was appealed against.
	Lift bool
}

// Moderate carries out an order and logs it, wholly or not at all. It returns the log's new entries.
func (s *Service) Moderate(ctx context.Context, actor identity.Actor, order Order) ([]LogEntry, error) {
	me, err := s.guard.RequireModerator(ctx, actor)
	if err != nil {
		return nil, err
	}
	ordered := action.Named(order.Action)
	if err := checkMayDo(me, ordered); err != nil {
		return nil, err
	}
	act, err := order.act()
	if err != nil {
		return nil, err
	}
	if ordered.TakesName {
		if err := names.CheckGiven(order.NewName); err != nil {
			return nil, err
		}
	}
	acts, err := s.actsFor(ctx, me, order, act)
	if err != nil {
		return nil, err
	}
	logged, err := s.commit(ctx, me, acts, s.writeActs(ctx, acts))
	if err != nil {
		return nil, err
	}
	switch order.Action {
	case db.ActionEndContest:
		s.contests.AwaitEnd(ctx, order.Target)
	case db.ActionFinal, db.ActionStartFinal, db.ActionEndFinal: // These change nothing until a server applies them.
		s.node.AwaitApplied(logged[0].ID)
	default:
	}
	return logged, nil
}

// LogExport checks that the actor may export a player's data, logs that they do, and returns the player.
func (s *Service) LogExport(ctx context.Context, actor identity.Actor, ref string) (db.Player, error) {
	if _, err := s.Moderate(ctx, actor, Order{Action: db.ActionExport, Target: ref}); err != nil {
		return db.Player{}, err
	}
	return s.findPlayer(ctx, ref)
}

// act checks the order's text, and returns the act that is ordered, with no target yet.
func (o Order) act() (db.Act, error) {
	reason, err := o.checkReason()
	if err != nil {
		return db.Act{}, err
	}
	// An end is shown to the second, so it is rounded up to one.
	until := o.Until.Add(time.Second - 1).Truncate(time.Second)
	return db.Act{At: time.Now(), Action: o.Action, Reason: reason, Until: until, NewName: o.NewName}, nil
}

func (o Order) checkReason() (string, error) {
	ordered := action.Named(o.Action)
	switch {
	case ordered.On == action.Everyone:
		return access.CheckText(o.Reason, "announcement", access.MaxReason)
	case ordered.TakesText:
		return access.CheckText(o.Reason, string(ordered.Name), access.MaxReason)
	case ordered.ReasonOptional && o.Reason == "":
		return "", nil
	}
	return access.CheckReason(o.Reason)
}

// transaction makes a change, and logs it under the moderator's ID. The operator's ID is 0.
type transaction func(moderator db.PlayerID) ([]db.LogEntry, error)

// writeActs returns the transaction that carries out ordinary acts.
func (s *Service) writeActs(ctx context.Context, acts []db.Act) transaction {
	return func(moderator db.PlayerID) ([]db.LogEntry, error) {
		for i := range acts {
			acts[i].Actor = moderator
		}
		return s.db.Moderate(ctx, acts...)
	}
}

// commit runs a transaction, if the moderator may act on the target of each of the acts. Every change goes through it.
func (s *Service) commit(ctx context.Context, me identity.Self, acts []db.Act, write transaction) ([]LogEntry, error) {
	for _, act := range acts {
		if err := s.checkMayActOn(ctx, me, act); err != nil {
			return nil, err
		}
	}
	// The log needs an ID for an admin who has never played.
	if me.ID == 0 && me.Fingerprint != "" {
		player, err := s.enrol(ctx, me.Fingerprint)
		if err != nil {
			return nil, err
		}
		me.ID = player.ID
	}
	logged, err := write(me.ID)
	if unchanged, ok := errors.AsType[*db.NoChangeError](err); ok {
		return nil, s.explainUnchanged(ctx, unchanged.Act)
	}
	if errors.Is(err, db.ErrNameTaken) {
		return nil, access.NameTaken(acts[0].NewName)
	}
	if err != nil {
		return nil, err
	}
	s.node.Changed()
	// A sweep has an entry for each player, and the first entry stands for them all.
	if action.Named(logged[0].Action).On == action.Range {
		logged = logged[:1]
	}
	return convert(logged, Describe), nil
}

// enrol returns a key's player, whom it stores if they are new.
func (s *Service) enrol(ctx context.Context, key db.Fingerprint) (db.Player, error) {
	return s.db.Enrol(ctx, s.guard.Identity(identity.Actor{Key: key}))
}

func (s *Service) explainUnchanged(ctx context.Context, act db.Act) error {
	player, _ := s.findPlayer(ctx, PlayerRef(act.Player)) // If this fails, the player's ID stands for their name.
	target := Describe(db.LogEntry{Act: act, PlayerName: player.Name}).Target
	return refusal.New(refusal.Conflict, "%s %s, so nothing was changed", target, action.Named(act.Action).IfUnchanged)
}
