package service

import (
	"context"

	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/versus"
)

// JoinMatch seats the visitor in a room on this node.
func (v *Visit) JoinMatch(code versus.Code) (*versus.Member, error) {
	member, err := v.service.rooms.Join(code, versus.Entrant{Name: v.Self().Name, Wake: v.Wake, Tally: v.countMatch})
	if err != nil {
		return nil, refusal.Error(err.Error())
	}
	return member, nil
}

func (v *Visit) countMatch(won bool) {
	s := v.service
	if v.forgotten.Load() {
		return
	}
	s.background.Go(func() {
		ctx, cancel := context.WithTimeout(context.Background(), saveTimeout)
		defer cancel()
		// Guests and the banned are refused here, and have no tally.
		if who, err := s.enrolling(ctx, v.Actor); err == nil {
			if err := s.db.CountMatch(ctx, who, won); err != nil {
				s.log.Error("a match was not counted", "error", err)
			}
		}
	})
}
