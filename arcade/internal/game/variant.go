package game

import "arcade.example/snake/engine"

// Kind is a way of playing.
type Kind string

const (
	// Solo is a run in one of the engine's modes. It is the only kind that is ranked.
	Solo Kind = "solo"
	// Practice is a run with its player's own speed, board and apples, or on a past day's maze.
	Practice Kind = "practice"
	// Race is a run on another run's board and apples, against its ghost.
	Race Kind = "race"
	// Versus is a match of rounds on one board.
	Versus Kind = "versus"
	// World is the field that everyone on a node shares.
	World Kind = "world"
)

// Variant says which game is being played.
type Variant struct {
	Kind Kind
	// Mode is the engine's mode whose rules apply. Only a solo run, a race and a past maze have one.
	Mode engine.Mode
}

// SoloIn returns the variant of a ranked run in a mode.
func SoloIn(mode engine.Mode) Variant { return Variant{Kind: Solo, Mode: mode} }

// Ranked reports whether its runs are stored, and go on leaderboards.
func (v Variant) Ranked() bool { return v.Kind == Solo }

// String is the name that players know it by: a solo run's mode, or else the kind.
func (v Variant) String() string {
	if v.Kind == Solo {
		return string(v.Mode)
	}
	return string(v.Kind)
}

// MarshalText writes that name.
func (v Variant) MarshalText() ([]byte, error) { return []byte(v.String()), nil }
