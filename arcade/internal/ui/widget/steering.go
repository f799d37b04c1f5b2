package widget

import (
	"slices"
	"strings"

	"arcade.example/snake/arcade/internal/ui/term"
)

// Steering is the keys for up, left, down and right, and then any key that pauses besides p.
type Steering string

// Each Latin layout has the keys that lie where WASD does on a US keyboard.
const (
	QWERTY  Steering = "wasd"
	AZERTY  Steering = "zqsd"
	Dvorak  Steering = ",aoe"
	Colemak Steering = "wars"
)

var arrows = [...]term.Code{term.Up, term.Left, term.Down, term.Right}

// Name returns the steering keys in capitals, such as "WASD".
func (s Steering) Name() string { return strings.ToUpper(string([]rune(s)[:len(arrows)])) }

// Pause returns the pause key to show in hints: the player's own, or else p.
func (s Steering) Pause() term.Code {
	if keys := []term.Code(s); len(keys) > len(arrows) {
		return keys[len(arrows)]
	}
	return 'p'
}

// Arrow returns the arrow that a key stands for, or else the key's own code.
// HJKL and the keypad steer too, unless the player has put one of their keys to use.
func (s Steering) Arrow(key term.Key) term.Code {
	if key.Foreign() && (s == AZERTY || s == Dvorak || s == Colemak) { // a foreign key's code is its position on QWERTY
		s = QWERTY
	}
	// The key for up types < with Shift on Dvorak. In Hebrew it types ', which does not reveal that layout.
	if key.Code == '<' && s == Dvorak || key.Code == '\'' && s == QWERTY {
		return term.Up
	}
	if i := slices.Index([]term.Code(s), key.Code); i >= 0 && i < len(arrows) {
		return arrows[i]
	}
	for _, keys := range [...]string{"khjl", "8426"} {
		i := strings.IndexRune(keys, rune(key.Code))
		if i >= 0 && !strings.ContainsAny(keys, string(s)) {
			return arrows[i]
		}
	}
	return key.Code
}

// Sideways is -1 for left, +1 for right, and otherwise 0.
func (s Steering) Sideways(key term.Key) int {
	switch s.Arrow(key) {
	case term.Left:
		return -1
	case term.Right:
		return +1
	default:
		return 0
	}
}

// IsBack reports whether a key closes a page.
func IsBack(code term.Code) bool { return code == term.Escape || code == 'q' }

// Cycle moves an index by step among count choices, wrapping round at either end.
func Cycle(index, step, count int) int { return (index + step + count) % count }

// KeyName is how hints name a printable key.
func KeyName(code term.Code) string {
	if code == ' ' {
		return "Space"
	}
	return string(rune(code))
}
