package service

import (
	"context"
	"encoding/json"

	"arcade.example/snake/arcade/internal/identity"
)

// SaveSettings keeps the actor's settings for their next visit.
func (s *Service) SaveSettings(ctx context.Context, actor identity.Actor, settings identity.Settings) error {
	who, err := s.enrolling(ctx, actor)
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(settings)
	if err != nil {
		return err
	}
	return s.db.SaveSettings(ctx, who, string(encoded))
}
