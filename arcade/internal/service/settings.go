package service

import (
	"context"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

const (
	// maxLine lets a welcome or a contact fit one row of a screen.
	maxLine        = 76
	openNewPlayers = "open"
	// NoValue clears a setting.
	NoValue = "none"
)

// Settings are the arcade's own, which all its nodes share.
type Settings struct {
	Contact      string   `json:"contact"`
	Welcome      string   `json:"welcome"`
	NewPlayers   string   `json:"new_players"`
	BlockedWords []string `json:"blocked_words"`
}

// Settings returns the arcade's settings to a moderator.
func (s *Service) Settings(ctx context.Context, actor identity.Actor) (Settings, error) {
	if _, err := s.staff(ctx, actor); err != nil {
		return Settings{}, err
	}
	return s.readSettings(ctx)
}

func (s *Service) readSettings(ctx context.Context) (Settings, error) {
	stored, err := s.db.Settings(ctx)
	settings := Settings{Contact: stored[db.SettingContact], Welcome: stored[db.SettingWelcome],
		NewPlayers: openNewPlayers, BlockedWords: strings.Fields(stored[db.SettingBlockedWords])}
	if stored[db.SettingNewPlayers] == db.HoldNewPlayers {
		settings.NewPlayers = db.HoldNewPlayers
	}
	return settings, err
}

// loadSettings keeps a copy for what must not wait for the database.
func (s *Service) loadSettings(ctx context.Context) error {
	settings, err := s.readSettings(ctx)
	if err == nil {
		s.settings.Store(&settings)
		s.Roster.PostSettings(settings.Welcome, settings.Contact)
	}
	return err
}

// Set changes a setting, and logs it.
func (s *Service) Set(ctx context.Context, actor identity.Actor, name db.Setting, value string) ([]LogEntry, error) {
	me, err := s.staff(ctx, actor)
	if err != nil {
		return nil, err
	}
	if value, err = checkSetting(name, value); err != nil {
		return nil, err
	}
	return s.enact(ctx, me, []db.Act{{At: time.Now(), Action: db.ActionSet, Subject: string(name), Reason: value}})
}

// checkSetting returns a value as it will be stored.
func checkSetting(name db.Setting, value string) (string, error) {
	lower := strings.ToLower(value)
	switch {
	case name == db.SettingNewPlayers && (lower == openNewPlayers || lower == db.HoldNewPlayers):
		return lower, nil
	case name == db.SettingNewPlayers:
		return "", refusal.New(refusal.Invalid, "%s is %s or %s, not %.20q", name, openNewPlayers, db.HoldNewPlayers, value)
	case lower == NoValue || strings.Trim(value, `"'`) == "":
		return "", nil
	case name == db.SettingBlockedWords:
		words, err := names.ParseWords(value)
		return strings.Join(words, " "), err
	}
	return checkTextWithin(value, string(name), maxLine)
}
