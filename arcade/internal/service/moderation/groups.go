package moderation

import (
	"context"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// Groups lists groups, newest first: all of them, or a player's.
func (s *Service) Groups(
	ctx context.Context, actor identity.Actor, player string, page db.GroupFilter,
) (groups []db.Group, err error) {
	if page.Member, err = s.beginListing(ctx, actor, player); err != nil {
		return nil, err
	}
	return s.db.Groups(ctx, page)
}

func (s *Service) findGroup(ctx context.Context, name string) (db.Group, error) {
	found, err := s.db.Groups(ctx, db.GroupFilter{Name: name, Limit: 1})
	if err != nil {
		return db.Group{}, err
	}
	if name == "" || len(found) == 0 {
		return db.Group{}, refusal.New(refusal.NotFound, "there is no group %.40q", name).
			WithAdvice("`admin groups` lists them")
	}
	return found[0], nil
}
