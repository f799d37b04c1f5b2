package moderation

import (
	"context"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/zone"
	"arcade.example/snake/db"
)

const (
	// maxLine lets a welcome or a contact fit one row of a screen.
	maxLine = 76
	// NoValue clears a setting.
	NoValue = "none"
)

// Settings returns the arcade's settings.
func (s *Service) Settings(ctx context.Context, actor identity.Actor) (access.Settings, error) {
	if _, err := s.guard.RequireModerator(ctx, actor); err != nil {
		return access.Settings{}, err
	}
	return s.guard.ReadSettings(ctx)
}

// Set changes a setting, and logs it.
func (s *Service) Set(ctx context.Context, actor identity.Actor, name db.Setting, value string) ([]LogEntry, error) {
	me, err := s.guard.RequireModerator(ctx, actor)
	if err != nil {
		return nil, err
	}
	if value, err = checkSetting(name, value); err != nil {
		return nil, err
	}
	acts := []db.Act{{At: time.Now(), Action: db.ActionSet, Subject: string(name), Reason: value}}
	return s.commit(ctx, me, acts, s.writeActs(ctx, acts))
}

// checkSetting returns a value as it will be stored.
func checkSetting(name db.Setting, value string) (string, error) {
	lower := strings.ToLower(value)
	switch {
	case name == db.SettingNewPlayers && (lower == access.OpenNewPlayers || lower == db.HoldNewPlayers):
		return lower, nil
	case name == db.SettingNewPlayers:
		return "", refusal.New(refusal.Invalid,
			"%s is %s or %s, not %.20q", name, access.OpenNewPlayers, db.HoldNewPlayers, value)
	case lower == NoValue || strings.Trim(value, `"'`) == "":
		return "", nil
	case name == db.SettingTimeZone:
		found, err := zone.Parse(strings.Trim(value, `"'`))
		return found.String(), err
	case name == db.SettingBlockedWords:
		words, err := names.ParseWords(value)
		return strings.Join(words, " "), err
	}
	return access.CheckText(value, string(name), maxLine)
}
