package widget

import (
	"strings"

	"arcade.example/snake/arcade/internal/ui/term"
)

// Steering is the keys for up, left, down and right, and then any key that pauses besides p.
type Steering string

// Each Latin layout has the keys that lie where WASD does on a US keyboard.
const (
	QWERTY Steering = "wasd"
	AZERTY Steering = "zqsd"
	Dvorak Steering = ",aoe"
)

var arrows = [...]term.Code{term.Up, term.Left, term.Down, term.Right}

// Name is the steering keys as their caps show them.
func (s Steering) Name() string { return strings.ToUpper(string(s[:len(arrows)])) }

// Pause is the key that hints name for it.
func (s Steering) Pause() term.Code {
	if len(s) > len(arrows) {
		return term.Code(s[len(arrows)])
	}
	return 'p'
}

// Arrow returns the arrow that a key stands for, or else the key's own code.
// HJKL and the keypad steer too, unless the player has put one of their keys to use.
func (s Steering) Arrow(key term.Key) term.Code {
	if key.Foreign() && (s == AZERTY || s == Dvorak) { // its code is a place on a US keyboard
		s = QWERTY
	}
	if key.Code == '<' && s == Dvorak { // a shifted comma
		return term.Up
	}
	for set, keys := range [...]string{string(s), "khjl", "8426"} {
		i := strings.IndexRune(keys, rune(key.Code))
		if i >= 0 && i < len(arrows) && (set == 0 || !strings.ContainsAny(keys, string(s))) {
			return arrows[i]
		}
	}
	return key.Code
}

// Sideways is -1 for left, +1 for right, and otherwise 0.
func (s Steering) Sideways(key term.Key) int {
	return map[term.Code]int{term.Left: -1, term.Right: +1}[s.Arrow(key)]
}

// IsBack reports whether a key closes a page.
func IsBack(code term.Code) bool { return code == term.Escape || code == 'q' }

// Cycle steps through count choices, and round the ends.
func Cycle(index, step, count int) int { return (index + step + count) % count }
