package widget

import (
	"strings"

	"arcade.example/snake/arcade/internal/term"
)

// Steering is the keys for up, left, down and right that lie where WASD does on a US keyboard.
type Steering string

// The Latin layouts that have steering keys.
const (
	QWERTY Steering = "wasd"
	AZERTY Steering = "zqsd"
	Dvorak Steering = ",aoe"
)

// Name is the keys as their caps show them.
func (s Steering) Name() string { return strings.ToUpper(string(s)) }

// Arrow returns the arrow that a key stands for, or else the key's own code.
func (s Steering) Arrow(key term.Key) term.Code {
	if key.Foreign() { // its code is a place on a US keyboard, whatever the player's Latin one is
		s = QWERTY
	}
	if key.Code == '<' && s == Dvorak { // a shifted comma
		return term.Up
	}
	for _, keys := range [...]string{string(s), "khjl", "8426"} {
		if i := strings.IndexRune(keys, rune(key.Code)); i >= 0 {
			return [...]term.Code{term.Up, term.Left, term.Down, term.Right}[i]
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
