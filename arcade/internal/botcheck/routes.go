package botcheck

import (
	"fmt"
	"math"
	"slices"

	"arcade.example/snake/engine"
)

const (
	// noticeMS is how long a program that imitates a person may wait before it heads for a new apple.
	noticeMS = 300
	// maxSteps is beyond any direct route, and bounds the searches for one.
	maxSteps = 80

	// A good player may take minRoutes shortest routes in a row, but only by pressing near mid-tick: keys that
	// stray towards its edges also stray over them, and a turn in the wrong cell wastes steps.
	minRoutes = 22
	minKeys   = 30
	// Keys anywhere in the tick stray 0.29 of it from the middle. The limit is higher while there are few keys.
	strayLimit, strayMargin = 0.21, 0.45
	// longRoutes shortest routes in a row are flagged whatever the keys' timing, unless the apples can be learnt.
	longRoutes = 60
)

// routeFinder looks for apples in a row that were reached without a wasted step.
type routeFinder struct {
	board board
	// graceMS is how long after an apple shows its route begins.
	graceMS int
	// sharedApples is set if the apples are the same for everyone.
	sharedApples bool

	// steps is the present route's length, and goals are the apples to which it is still a shortest route.
	steps int
	goals []engine.Point
	streak
	found string
}

// streak counts shortest routes in a row, and the keys pressed on them. first is the number of its first apple.
type streak struct {
	first, routes, keys int
	// squares sums each key's squared distance from mid-tick, in ticks.
	squares float64
}

func (f *routeFinder) visit(s step) {
	if f.found != "" {
		return
	}
	f.steps++
	if f.steps == 1 {
		f.goals = f.board.apples()
	}
	if len(f.goals) > 0 && s.fromMS >= f.graceMS {
		f.goals = slices.DeleteFunc(f.goals, func(apple engine.Point) bool {
			return f.steps > maxSteps || f.board.wastes(apple, s.direction)
		})
		if s.key != nil && !s.key.follows && !s.studied {
			stray := min(0.5, math.Abs(float64(s.key.pressedMS)/float64(s.key.tickMS)-0.5))
			f.keys++
			f.squares += stray * stray
		}
	}
	if !s.eats {
		return
	}
	if len(f.goals) == 0 {
		f.streak = streak{}
	} else if !s.studied {
		f.routes++
		if f.routes == 1 {
			f.first = s.apple
		}
		f.found = f.judge(s.apple)
	}
	f.steps = 0
}

func (f *routeFinder) judge(last int) string {
	if f.routes < minRoutes {
		return ""
	}
	routes := fmt.Sprintf("apples %d to %d were all reached by a shortest route", f.first, last)
	if f.keys >= minKeys {
		keys := float64(f.keys)
		stray := math.Sqrt(f.squares / keys)
		if stray >= strayLimit+strayMargin/math.Sqrt(keys) {
			return fmt.Sprintf("%s, though the keys strayed %.0f%% of a tick from its middle", routes, 100*stray)
		}
	}
	if f.routes >= longRoutes && !f.sharedApples {
		return routes
	}
	return ""
}

func (f *routeFinder) flag() string { return f.found }
