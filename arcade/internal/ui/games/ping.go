package games

import (
	"fmt"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/ui/widget"
)

// ping is a round trip as it is shown, in milliseconds. Only an unknown one is 0.
type ping int64

// follow takes a new measurement, but ignores small changes, which would only distract and cost a redraw.
func (p *ping) follow(roundTrip time.Duration) {
	const steady = 5
	ms := ping((roundTrip + time.Millisecond - 1).Milliseconds())
	if *p == 0 || max(ms-*p, *p-ms) >= steady {
		*p = ms
	}
}

func (p ping) line() widget.Line {
	switch text := fmt.Sprintf("Ping %d ms", p); {
	case p == 0:
		return widget.Dim("Ping unknown")
	case int64(p) > solo.MaxRewind.Milliseconds():
		return widget.Danger(text)
	default:
		return widget.Dim(text)
	}
}
