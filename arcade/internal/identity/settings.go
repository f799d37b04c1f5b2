package identity

import (
	"bytes"
	"encoding/json"
	"maps"
	"time"

	"arcade.example/snake/engine"
)

// Layout is a keyboard layout.
type Layout string

// The layouts that steering keys are placed for.
const (
	QWERTY  Layout = "QWERTY"
	AZERTY  Layout = "AZERTY"
	Dvorak  Layout = "Dvorak"
	Colemak Layout = "Colemak"
)

// Characters overrides what a player's locale says of their terminal. Empty means Auto.
type Characters string

// The sets of characters that a player can choose.
const (
	Auto    Characters = "auto"
	Unicode Characters = "Unicode"
	ASCII   Characters = "ASCII"
)

// Challengers says who may challenge a player.
type Challengers string

// Groupmates are those who share a group with the player.
const (
	Anyone     Challengers = "anyone"
	Groupmates Challengers = "my groups"
	Nobody     Challengers = "nobody"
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
	// Keys, unless empty, replaces the layout's keys for up, left, down, right and pause, in that order.
	Keys     string   `json:"keys"`
	Practice Practice `json:"practice"`
	// Challengers is stored under the name that players see.
	Challengers Challengers `json:"challenges"`
	// NewsSeen is when the menu last said who had passed the player.
	NewsSeen time.Time `json:"news_seen,omitzero"`
}

// Practice holds the options that a player last chose for practice.
type Practice struct {
	MS     int  `json:"ms"`
	Width  int  `json:"width"`
	Height int  `json:"height"`
	Apples int  `json:"apples"`
	Safe   bool `json:"safe"`
}

// Rules converts the options for the engine.
func (p Practice) Rules() engine.Practice {
	return engine.Practice{Interval: time.Duration(p.MS) * time.Millisecond, Width: p.Width, Height: p.Height,
		Apples: p.Apples, Safe: p.Safe}
}

// DefaultSettings are what a player has until they choose otherwise.
func DefaultSettings() Settings {
	return Settings{Layout: QWERTY, Ghost: true, Spectators: true, Compensation: true, Effects: true,
		Challengers: Anyone, Practice: Practice{MS: 300, Width: engine.Side, Height: engine.Side, Apples: 1}}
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

// recode converts by way of JSON. It cannot fail, as settings are plain values.
func recode[From, To Settings | Changes](from From, to *To) {
	encoded, _ := json.Marshal(from)
	_ = json.Unmarshal(encoded, to)
}
