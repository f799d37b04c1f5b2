package db

import (
	"context"
	"encoding/json"
	"time"
)

// changedAt is the member of a player's settings that holds the time of each setting's last change.
const changedAt = "changed_at"

func (p Player) settingsByName() map[string]json.RawMessage {
	settings := map[string]json.RawMessage{}
	_ = json.Unmarshal([]byte(p.Settings), &settings) // there may be none yet
	return settings
}

// SettingsChanged says when the player last changed each setting, as far as that is known.
func (p Player) SettingsChanged() map[string]time.Time {
	changed := map[string]time.Time{}
	_ = json.Unmarshal(p.settingsByName()[changedAt], &changed) // there may be none yet
	return changed
}

// SaveSetting stores the value that a player chose for one setting at a time, and leaves the other settings alone. A
// value that arrives late, as from a journal, does not replace a later choice.
func (d *DB) SaveSetting(ctx context.Context, who Identity, name string, value json.RawMessage, at time.Time) error {
	return d.writeOwn(ctx, who, func(t txn, p Player) error {
		settings := p.settingsByName()
		changed := p.SettingsChanged()
		lastChange := changed[name]
		// A time that is still to come is from a clock that was wrong, and must not freeze the setting.
		clockWasAhead := lastChange.After(time.Now())
		if lastChange.After(at) && !clockWasAhead {
			return nil
		}
		changed[name] = at.UTC()
		settings[name] = value
		settings[changedAt], _ = json.Marshal(changed) // they are only times
		encoded, err := json.Marshal(settings)
		if err != nil {
			return err
		}
		return t.exec(`UPDATE players SET settings = $2, settings_revision = `+t.revision()+` WHERE id = $1`,
			p.ID, string(encoded))
	})
}

// KeysWithNewSettings returns all the keys of the players who have changed a setting after a revision.
func (d *DB) KeysWithNewSettings(ctx context.Context, revision int64) ([]Fingerprint, error) {
	return read(ctx, d, func(t txn) ([]Fingerprint, error) {
		return all(t, single[Fingerprint], `SELECT fingerprint FROM player_keys
			WHERE player_id IN (SELECT id FROM players WHERE settings_revision > $1)`, revision)
	})
}
