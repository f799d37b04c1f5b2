package tui

import (
	"strings"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/engine"
)

// steeringKeys are up, left, down and right, where WASD is on each layout.
var steeringKeys = map[identity.Layout]string{identity.QWERTY: "wasd", identity.AZERTY: "zqsd", identity.Dvorak: ",aoe"}

// direction returns Straight for a key that does not steer.
func (a *app) direction(key term.Key) engine.Direction {
	order := [...]engine.Direction{engine.Up, engine.Left, engine.Down, engine.Right}
	for i, arrow := range [...]term.Code{term.Up, term.Left, term.Down, term.Right} {
		if key.Code == arrow {
			return order[i]
		}
	}
	layout := a.settings.Layout
	if key.Foreign() { // its code is a place on a US keyboard, whatever the player's Latin one is
		layout = identity.QWERTY
	}
	if key.Code == '<' && layout == identity.Dvorak { // a shifted comma
		return engine.Up
	}
	for _, keys := range [...]string{steeringKeys[layout], "khjl", "8426"} {
		if i := strings.IndexRune(keys, rune(key.Code)); i >= 0 {
			return order[i]
		}
	}
	return engine.Straight
}

func (a *app) steeringName() string { return strings.ToUpper(steeringKeys[a.settings.Layout]) }

func isBack(code term.Code) bool { return code == term.Escape || code == 'q' }

// sideways is -1 for left, +1 for right, and otherwise 0.
func (a *app) sideways(key term.Key) int { return engine.Point{}.Toward(a.direction(key)).X }

// cycle steps through count choices, and round the ends.
func cycle(index, step, count int) int { return (index + step + count) % count }
