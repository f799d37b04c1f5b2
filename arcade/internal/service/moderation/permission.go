package moderation

import (
	"context"
	"fmt"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/db"
)

// checkMayDo keeps a moderator from the actions that are for admins. It comes before any target is looked up.
func checkMayDo(me identity.Self, a action.Action) error {
	if a.OnlyAdmins != "" && me.Role != identity.Admin {
		return denied("only admins %s", a.OnlyAdmins)
	}
	return nil
}

// checkMayActOn says whether someone who moderates may do an act to its target, or take it back.
func (s *Service) checkMayActOn(ctx context.Context, me identity.Self, act db.Act) error {
	if me.Role == identity.Admin {
		return nil
	}
	switch action.Named(act.Action).On {
	case action.Range:
		if access.IsWideRange(act.Subject) {
			return denied("only admins act on ranges wider than /16, or /32 in IPv6")
		}
		return nil
	case action.Setting:
		if db.Setting(act.Subject) != db.SettingNewPlayers {
			return denied("only admins set %s", act.Subject)
		}
		return nil
	case action.Runs, action.Match:
		return s.checkMayActOnGame(ctx, me, act.Game())
	default:
		return s.checkMayActOnPlayer(ctx, me, act.Player)
	}
}

// checkMayActOnGame allows a verdict only to someone who may act on each of the players that the game has by now.
func (s *Service) checkMayActOnGame(ctx context.Context, me identity.Self, id db.GameID) error {
	game, err := s.archive.VisibleGame(ctx, me, id)
	if _, missing := refusal.In(err); missing && id.IsRun() {
		return nil // An undo leaves out the runs that have been erased.
	}
	if err != nil {
		return err
	}
	for _, player := range game.Players {
		if err := s.checkMayActOnPlayer(ctx, me, player); err != nil {
			return err
		}
	}
	return nil
}

// checkMayActOnPlayer keeps a moderator from acting on themselves, or on anyone else who moderates.
// An ID of 0 stands for a guest, or for no player at all.
func (s *Service) checkMayActOnPlayer(ctx context.Context, me identity.Self, id db.PlayerID) error {
	if me.Role == identity.Admin || id == 0 {
		return nil
	}
	if id == me.ID {
		return denied("a moderator cannot act on themselves or their own runs. Ask an admin")
	}
	target, err := s.findPlayer(ctx, PlayerRef(id))
	if err != nil {
		return err
	}
	keys, err := s.db.Keys(ctx, id)
	if err != nil {
		return err
	}
	if s.guard.RoleHeld(target, keys).Moderates() {
		return denied("%s moderates too, so only an admin can act on them or their runs", target.Name)
	}
	return nil
}

func denied(format string, args ...any) error {
	return refusal.New(refusal.Denied, "permission denied: %s", fmt.Sprintf(format, args...))
}
