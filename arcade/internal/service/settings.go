package service

import (
	"context"
	"encoding/json"
)

// Layout is a keyboard layout.
type Layout string

// The layouts that steering keys are placed for.
const (
	QWERTY Layout = "QWERTY"
	AZERTY Layout = "AZERTY"
	Dvorak Layout = "Dvorak"
)

// Characters overrides what a player's locale says of their terminal, unless it is empty.
type Characters string

// The sets of characters that a player can choose.
const (
	Unicode Characters = "Unicode"
	ASCII   Characters = "ASCII"
)

// Settings are a player's choices. An empty Theme is the default one.
type Settings struct {
	Theme        string     `json:"theme"`
	Plain        bool       `json:"plain"`
	Layout       Layout     `json:"layout"`
	Ghost        bool       `json:"ghost"`
	Spectators   bool       `json:"spectators"`
	Compensation bool       `json:"compensation"`
	Characters   Characters `json:"characters,omitempty"`
}

func defaultSettings() Settings {
	return Settings{Layout: QWERTY, Ghost: true, Spectators: true, Compensation: true}
}

// SaveSettings keeps the actor's settings for their next visit.
func (s *Service) SaveSettings(ctx context.Context, actor Actor, settings Settings) error {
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
