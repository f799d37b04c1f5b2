package groups

import (
	"context"
	"errors"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/db"
)

// Only wrong codes are counted, as a whole office may join from one address at once.
const wrongCodesPerMinute = 10

func newCode() db.GroupCode { return db.GroupCode(access.NewCode()) }

// Create makes a group that the actor owns, and returns it with its code.
func (s *Service) Create(ctx context.Context, actor identity.Actor, name string) (db.Group, error) {
	if err := s.guard.CheckName(ctx, name); err != nil {
		return db.Group{}, err
	}
	who, err := s.guard.RequirePlayer(ctx, actor)
	if err != nil {
		return db.Group{}, err
	}
	defer s.refreshVisits(ctx, actor.Key)
	group, err := s.db.NewGroup(ctx, who, name, newCode())
	if errors.Is(err, db.ErrNameTaken) {
		return db.Group{}, access.NameTaken(name)
	}
	return group, explainJoining(err)
}

// Join adds the actor to the group that has a code.
func (s *Service) Join(ctx context.Context, actor identity.Actor, code string) (db.Group, error) {
	if s.wrongCodes.Exhausted(actor.Address) {
		return db.Group{}, refusal.New(refusal.TooMany, "too many wrong codes came from your address").
			WithAdvice("wait a minute")
	}
	who, err := s.guard.RequirePlayer(ctx, actor)
	if err != nil {
		return db.Group{}, err
	}
	defer s.refreshVisits(ctx, actor.Key)
	group, err := s.db.JoinGroup(ctx, who, db.GroupCode(access.TidyCode(code)))
	if errors.Is(err, db.ErrNotFound) {
		s.wrongCodes.Allow(actor.Address)
		return db.Group{}, refusal.New(refusal.NotFound, "no group has that code").
			WithAdvice("ask its owner for the present one, which looks like ABCD-EFGH-JKLM")
	}
	return group, explainJoining(err)
}

func explainJoining(err error) error {
	switch {
	case errors.Is(err, db.ErrOffBoards):
		return refusal.New(refusal.Denied, "you cannot make or join a group while you are off the boards").
			WithAdvice("`whoami` says why you are")
	case errors.Is(err, db.ErrGroupFull):
		return refusal.New(refusal.TooMany, "that group is full, with %d members", db.MaxGroupMembers)
	case errors.Is(err, db.ErrTooManyGroups):
		return refusal.New(refusal.TooMany, "you are in %d groups, which is the limit", db.MaxGroupsEach).
			WithAdvice("leave one first")
	}
	return err
}

// Leave takes the actor out of a group, and returns it as it was. No sanction or closure keeps anyone in one.
func (s *Service) Leave(ctx context.Context, actor identity.Actor, name string) (db.Group, error) {
	me, err := s.guard.RequireKey(ctx, actor)
	if err != nil {
		return db.Group{}, err
	}
	found, err := s.groupsOf(ctx, me, name)
	if err != nil {
		return db.Group{}, err
	}
	if name == "" || len(found) == 0 {
		return db.Group{}, noSuchGroup(name)
	}
	defer s.refreshVisits(ctx, actor.Key)
	return found[0], s.db.LeaveGroup(ctx, me.ID, found[0].ID)
}

// RenewCode returns the group with a new code. The old one stops working.
func (s *Service) RenewCode(ctx context.Context, actor identity.Actor, name string) (db.Group, error) {
	return s.withNewCode(ctx, actor, name, func(owner db.PlayerID, group db.Group) error {
		return s.db.RenewGroupCode(ctx, owner, group.ID, group.Code)
	})
}

// Remove takes a member out of the actor's group. It returns the group with a new code, as they know the old one.
func (s *Service) Remove(ctx context.Context, actor identity.Actor, name, player string) (db.Group, error) {
	return s.withNewCode(ctx, actor, name, func(owner db.PlayerID, group db.Group) error {
		err := s.db.RemoveMember(ctx, owner, group.ID, player, group.Code)
		if errors.Is(err, db.ErrNotFound) {
			return refusal.New(refusal.NotFound, "%s has no member %.40q who joined after you", group.Name, player).
				WithAdvice("`group show` lists them, and `group leave` takes you out")
		}
		return err
	})
}

// withNewCode has a change that only the owner may make store a new code, and returns the group with that.
func (s *Service) withNewCode(
	ctx context.Context, actor identity.Actor, name string, change func(owner db.PlayerID, group db.Group) error,
) (db.Group, error) {
	me, err := s.guard.RequireKey(ctx, actor)
	if err != nil {
		return db.Group{}, err
	}
	group, err := s.Visible(ctx, me, name)
	if err != nil {
		return db.Group{}, err
	}
	group.Code = newCode()
	err = change(me.ID, group)
	if errors.Is(err, db.ErrNotOwner) {
		return db.Group{}, refusal.New(refusal.Denied, "only the owner of %s can do that", group.Name)
	}
	return group, err
}
