package access

import (
	"context"
	"strings"

	"arcade.example/snake/arcade/internal/zone"
	"arcade.example/snake/db"
)

// OpenNewPlayers is the value of [Settings.NewPlayers] that lets new players straight on the boards.
const OpenNewPlayers = "open"

// Settings are the arcade's own, which all its nodes share.
type Settings struct {
	Contact      string    `json:"contact"`
	Welcome      string    `json:"welcome"`
	NewPlayers   string    `json:"new_players"`
	BlockedWords []string  `json:"blocked_words"`
	Zone         zone.Zone `json:"time_zone"`
}

// ReadSettings returns the settings as the database has them now.
func (g *Guard) ReadSettings(ctx context.Context) (Settings, error) {
	stored, err := g.db.Settings(ctx)
	if err != nil {
		return Settings{}, err
	}
	settings := Settings{
		Contact:      stored[db.SettingContact],
		Welcome:      stored[db.SettingWelcome],
		NewPlayers:   OpenNewPlayers,
		BlockedWords: strings.Fields(stored[db.SettingBlockedWords]),
	}
	if stored[db.SettingNewPlayers] == db.HoldNewPlayers {
		settings.NewPlayers = db.HoldNewPlayers
	}
	settings.Zone, _ = zone.Parse(stored[db.SettingTimeZone]) // Without one, that is UTC.
	return settings, nil
}

// LoadSettings reads the settings, and keeps a copy for the checks that must not wait for the database.
func (g *Guard) LoadSettings(ctx context.Context) (Settings, error) {
	settings, err := g.ReadSettings(ctx)
	if err != nil {
		return Settings{}, err
	}
	g.settings.Store(&settings)
	return settings, nil
}

// Contact returns how to reach the moderators, if they have said.
func (g *Guard) Contact() string { return g.settings.Load().Contact }

// Zone returns the arcade's time zone as a server last loaded it.
func (g *Guard) Zone() zone.Zone { return g.settings.Load().Zone }

// ReadZone is [Guard.Zone] for a command, which may be local, or come straight after the zone was set.
func (g *Guard) ReadZone(ctx context.Context) zone.Zone {
	settings, err := g.ReadSettings(ctx)
	if err != nil {
		return g.Zone()
	}
	return settings.Zone
}
