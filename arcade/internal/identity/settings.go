package identity

import (
	"bytes"
	"encoding/json"
	"maps"
	"time"
)

// Layout is a keyboard layout.
type Layout string

// The layouts that steering keys are placed for.
const (
	QWERTY Layout = "QWERTY"
	AZERTY Layout = "AZERTY"
	Dvorak Layout = "Dvorak"
)

// Characters overrides what a player's locale says of their terminal. Empty means Auto.
type Characters string

// The sets of characters that a player can choose.
const (
	Auto    Characters = "auto"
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
	Effects      bool       `json:"effects"`
	// Snake and Stripes name colours. Any other value is the theme's own snake, or no stripes.
	Snake   string `json:"snake"`
	Stripes string `json:"stripes"`
	// Keys, unless empty, are those for up, left, down, right and pause, in place of the layout's.
	Keys string `json:"keys"`
	// NewsSeen is when the menu last said who had passed the player.
	NewsSeen time.Time `json:"news_seen,omitzero"`
}

// DefaultSettings are what a player has until they choose otherwise.
func DefaultSettings() Settings {
	return Settings{Layout: QWERTY, Ghost: true, Spectators: true, Compensation: true, Effects: true}
}

// Changes holds some settings' values, each under the name that it is stored by.
type Changes map[string]json.RawMessage

// ChangesFrom returns the settings that differ from before.
func (s Settings) ChangesFrom(before Settings) Changes {
	var was, is Changes
	recode(before, &was)
	recode(s, &is)
	maps.DeleteFunc(is, func(name string, value json.RawMessage) bool { return bytes.Equal(value, was[name]) })
	return is
}

// With returns the settings after some changes.
func (s Settings) With(changes Changes) Settings {
	if len(changes) > 0 {
		recode(changes, &s)
	}
	return s
}

// recode cannot fail, as settings are strings, booleans and a time.
func recode[From, To Settings | Changes](from From, to *To) {
	encoded, _ := json.Marshal(from)
	_ = json.Unmarshal(encoded, to)
}
