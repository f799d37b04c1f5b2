package scene

import (
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
)

// Skin is a snake's colours. A Body of 0 is the theme's own, and a Stripe of 0 is none.
type Skin struct{ Body, Stripe term.Ink }

// ink ripples or stripes as step rises. A segment takes its step from
// the move that laid it, so it keeps its colour and is sent once.
func (s Skin) ink(step int) term.Ink {
	const (
		stepsPerShade = 2
		shadePeriod   = 2*theme.Shades - 2
		stripePeriod  = 3
	)
	switch {
	case s.Stripe != 0 && step%stripePeriod == 0:
		return s.Stripe
	case s.Body != 0:
		return s.Body
	}
	n := (step/stepsPerShade%shadePeriod + shadePeriod) % shadePeriod
	return theme.Body + term.Ink(min(n, shadePeriod-n))
}
