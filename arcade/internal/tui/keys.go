package tui

import (
	"strings"

	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/engine"
)

// steeringKeys are up, left, down and right, where WASD is on each layout.
var steeringKeys = map[service.Layout]string{service.QWERTY: "wasd", service.AZERTY: "zqsd", service.Dvorak: ",aoe"}

// direction returns Straight for a key that does not steer.
func (a *app) direction(code term.Code) engine.Direction {
	order := [...]engine.Direction{engine.Up, engine.Left, engine.Down, engine.Right}
	for i, arrow := range [...]term.Code{term.Up, term.Left, term.Down, term.Right} {
		if code == arrow {
			return order[i]
		}
	}
	if code == '<' && a.settings.Layout == service.Dvorak { // a shifted comma
		return engine.Up
	}
	for _, keys := range [...]string{steeringKeys[a.settings.Layout], "khjl"} {
		if i := strings.IndexRune(keys, rune(code.Lower())); i >= 0 {
			return order[i]
		}
	}
	return engine.Straight
}

func (a *app) steeringName() string { return strings.ToUpper(steeringKeys[a.settings.Layout]) }

func isBack(code term.Code) bool { return code == term.Escape || code.Lower() == 'q' }

// sideways is -1 for left, +1 for right, and otherwise 0.
func (a *app) sideways(code term.Code) int { return engine.Point{}.Toward(a.direction(code)).X }

// cycle steps through count choices, and round the ends.
func cycle(index, step, count int) int { return (index + step + count) % count }
