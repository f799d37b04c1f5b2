package db

import "context"

// Setting names something about the arcade that [ActionSet] changes. An empty value is its default.
type Setting string

// The settings, by the names that moderators type.
const (
	SettingContact      Setting = "contact"
	SettingWelcome      Setting = "welcome"
	SettingNewPlayers   Setting = "new-players"
	SettingBlockedWords Setting = "blocked-words"
	SettingTimeZone     Setting = "time-zone"
)

// HoldNewPlayers is the value of [SettingNewPlayers] that keeps new players off the boards.
const HoldNewPlayers = "hold"

// Settings returns the settings that have been set.
func (d *DB) Settings(ctx context.Context) (map[Setting]string, error) {
	rows, err := read(ctx, d, func(t txn) ([][2]string, error) {
		return all(t, func(row *[2]string) []any { return []any{&row[0], &row[1]} }, `SELECT name, value FROM settings`)
	})
	settings := map[Setting]string{}
	for _, row := range rows {
		settings[Setting(row[0])] = row[1]
	}
	return settings, err
}

func (t txn) holdsNewPlayers() (bool, error) {
	return one(t, single[bool], `SELECT EXISTS (SELECT 1 FROM settings WHERE name = $1 AND value = $2)`,
		SettingNewPlayers, HoldNewPlayers)
}
