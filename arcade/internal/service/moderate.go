package service

import (
	"context"
	"errors"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// maxBatch is the most runs that one order takes.
const maxBatch = 500

// Order is what a moderator asks for. Each action reads the fields it needs.
type Order struct {
	Action db.Action
	Runs   []db.RunID
	// Target is a player or an address range.
	Target string
	// Reason is also an announcement's text.
	Reason string
	// Until is for an action that can end. Zero means never.
	Until   time.Time
	NewName string
}

// NeedsReason reports whether an action must come with one.
func NeedsReason(action db.Action) bool {
	return !slices.Contains([]db.Action{db.ActionApprove, db.ActionReopen, db.ActionGrant, db.ActionRevoke}, action)
}

// Moderate carries out an order and logs it, wholly or not at all. It returns the log's new entries.
func (s *Service) Moderate(ctx context.Context, actor identity.Actor, order Order) ([]LogEntry, error) {
	me, err := s.staff(ctx, actor)
	if err != nil {
		return nil, err
	}
	if (order.Action == db.ActionGrant || order.Action == db.ActionRevoke) && me.Role != identity.Admin {
		return nil, refusal.Error("permission denied: only admins grant and revoke moderators")
	}
	act := db.Act{At: time.Now(), Action: order.Action, NewName: order.NewName}
	if order.Action == db.ActionAnnounce {
		act.Reason, err = checkText(order.Reason, "announcement")
	} else if NeedsReason(order.Action) || order.Reason != "" {
		act.Reason, err = checkText(order.Reason, "reason")
	}
	if err != nil {
		return nil, err
	}
	// Ends are shown to the second, so they fall on one.
	act.Until = order.Until.Add(time.Second - 1).Truncate(time.Second)
	planned, err := s.plan(ctx, me, order, act)
	if err != nil {
		return nil, err
	}
	return s.carryOut(ctx, me, planned)
}

// plan resolves an order's targets, and checks that each is one that me may touch.
func (s *Service) plan(ctx context.Context, me identity.Self, order Order, act db.Act) ([]db.LogEntry, error) {
	switch order.Action {
	case db.ActionHide, db.ActionRestore, db.ActionApprove, db.ActionReopen:
		return s.planRuns(ctx, me, order.Runs, act)
	case db.ActionAnnounce:
		return []db.LogEntry{{Act: act}}, nil
	case db.ActionBlock, db.ActionUnblock:
		blocked, err := ParseRange(order.Target)
		if err == nil && me.Role != identity.Admin && blocked.Bits() < min(32, blocked.Addr().BitLen()/2) {
			err = refusal.Error("permission denied: only admins act on ranges wider than /16, or /32 in IPv6")
		}
		act.Subject = blocked.String()
		return []db.LogEntry{{Act: act}}, err
	case db.ActionRename:
		if err := checkName(order.NewName); err != nil {
			return nil, err
		}
	default:
	}
	player, err := s.findTarget(ctx, me, order)
	if err != nil {
		return nil, err
	}
	if act.Player = player.ID; player.ID == 0 {
		act.Subject = player.Name
	}
	return []db.LogEntry{{Act: act, PlayerName: player.Name}}, s.checkMayTouch(ctx, me, player)
}

func (s *Service) planRuns(ctx context.Context, me identity.Self, ids []db.RunID, act db.Act) ([]db.LogEntry, error) {
	if len(ids) == 0 || len(ids) > maxBatch {
		return nil, refusal.Errorf("give 1 to %d runs, not %d", maxBatch, len(ids))
	}
	var planned []db.LogEntry
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		run, err := s.visibleRun(ctx, me, id)
		if err != nil {
			return nil, err
		}
		owner, err := s.player(ctx, run.PlayerID)
		if err != nil {
			return nil, err
		}
		if err := s.checkMayTouch(ctx, me, owner); err != nil {
			return nil, err
		}
		act.Run, act.Player = id, owner.ID
		planned = append(planned, db.LogEntry{Act: act, PlayerName: owner.Name})
	}
	return planned, nil
}

func (s *Service) checkMayTouch(ctx context.Context, me identity.Self, target db.Player) error {
	if me.Role == identity.Admin || target.ID == 0 {
		return nil
	}
	if target.ID == me.ID {
		return refusal.Error("permission denied: a moderator cannot act on themselves or their own runs. Ask an admin")
	}
	keys, err := s.db.Keys(ctx, target.ID)
	if err == nil && s.roleOf(target, keys) != identity.Player {
		return refusal.Errorf("permission denied: %s moderates too, so only an admin can act on them or their runs", target.Name)
	}
	return err
}

func (s *Service) roleOf(player db.Player, keys []db.Key) identity.Role {
	admins := s.admins.Load().Fingerprints()
	switch {
	case slices.ContainsFunc(keys, func(k db.Key) bool { return slices.Contains(admins, string(k.Fingerprint)) }):
		return identity.Admin
	case player.Moderator:
		return identity.Moderator
	}
	return identity.Player
}

func (s *Service) carryOut(ctx context.Context, me identity.Self, planned []db.LogEntry) ([]LogEntry, error) {
	if me.ID == 0 && me.Fingerprint != "" { // the log needs an ID for an admin who has never played
		player, err := s.db.Enrol(ctx, s.identify(identity.Actor{Key: me.Fingerprint}))
		if err != nil {
			return nil, err
		}
		me.ID = player.ID
	}
	acts, entries := make([]db.Act, len(planned)), make([]LogEntry, len(planned))
	for i, entry := range planned {
		entry.Actor, entry.ActorName, entry.OldName = me.ID, me.Name, entry.PlayerName
		acts[i], entries[i] = entry.Act, describe(entry)
	}
	err := s.db.Moderate(ctx, acts...)
	if unchanged, ok := errors.AsType[*db.NoChangeError](err); ok {
		target := entries[slices.Index(acts, unchanged.Act)].Target
		return nil, refusal.Errorf("%s %s, so nothing was changed", target, alreadySo[unchanged.Act.Action])
	} else if err != nil {
		return nil, explainTaken(err, acts[0].NewName)
	}
	s.pollNow.Send()
	return entries, nil
}

var alreadySo = map[db.Action]string{
	db.ActionHide: "is already hidden", db.ActionRestore: "is not hidden",
	db.ActionApprove: "is already approved", db.ActionReopen: "is already in the queue",
	db.ActionUnban: "is not banned", db.ActionRestrict: "is already restricted", db.ActionUnrestrict: "is not restricted",
	db.ActionRename: "has that name already, or none", db.ActionGrant: "is already a moderator", db.ActionRevoke: "is not a moderator",
	db.ActionBlock: "is already blocked", db.ActionUnblock: "is not blocked",
}

// CanEnd reports whether an action may be given a length.
func CanEnd(action db.Action) bool {
	return action == db.ActionBan || action == db.ActionRestrict || action == db.ActionBlock
}

// liftEndedIfUnattended stands in for the poll of a server that may not be running.
func (s *Service) liftEndedIfUnattended(ctx context.Context, actor identity.Actor) error {
	if !actor.IsOperator() {
		return nil
	}
	return s.db.LiftEndedBans(ctx, time.Now())
}
