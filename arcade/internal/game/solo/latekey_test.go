package solo

import (
	"testing"
	"time"

	"arcade.example/snake/engine"
)

func TestOnlyAKeyThatWouldHaveSavedTheSnakeIsJustTooLate(t *testing.T) {
	const crash = 2000 * ms // Going right, classic meets the wall with its tenth tick.
	for name, c := range map[string]struct {
		roundTrip, after time.Duration
		keys             string
		want             time.Duration
	}{
		"a turn":                {0, 40 * ms, "U", 41 * ms},
		"the first of two":      {0, 0, "UL", 1 * ms},
		"no turn":               {0, 40 * ms, "RL", 0},
		"long after":            {0, 400 * ms, "U", 0},
		"later than its lag":    {101 * ms, 130 * ms, "D", 31 * ms},
		"saved by compensation": {101 * ms, 90 * ms, "D", 0},
	} {
		d := drive(t, engine.Classic, 1, c.roundTrip)
		d.press(crash+c.after, c.keys)
		if got := d.LateBy(); got != c.want {
			t.Errorf("%s: late by %v, want %v", name, got, c.want)
		}
	}
}
