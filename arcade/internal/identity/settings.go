package identity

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

// DefaultSettings are what a player has until they choose otherwise.
func DefaultSettings() Settings {
	return Settings{Layout: QWERTY, Ghost: true, Spectators: true, Compensation: true}
}
