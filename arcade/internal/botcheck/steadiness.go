package botcheck

import (
	"fmt"
	"slices"
)

// limit says when keys are too steady: the run has at least that many turns, and that percentage of them came within
// widthMS of the same phase. A key's phase is how far into its tick it arrived.
type limit struct{ widthMS, percent, turns int }

var (
	exact = limit{widthMS: 10, percent: 80, turns: 10}
	// The steadiest people, with a deviation of 25 ms, get 58% within 40 ms.
	blurred = limit{widthMS: 40, percent: 90, turns: 40}
)

// A long run is also judged in stretches, in case a program played part of it.
const stretch = 40

// steadiness returns a flag if the keys are timed more evenly than a person can manage, and otherwise "".
func steadiness(keys []key) string {
	for _, limit := range []limit{exact, blurred} {
		steady, spread := steadiest(keys, limit.widthMS)
		switch {
		case len(keys) < limit.turns:
		case steady == len(keys):
			return fmt.Sprintf("all %d turns came within %d ms of each other's phase", steady, spread)
		case steady*100 >= len(keys)*limit.percent:
			return fmt.Sprintf("%d of %d turns came within %d ms of each other's phase", steady, len(keys), spread)
		}
	}
	for first := 0; first+stretch <= len(keys); first += stretch / 2 {
		steady, spread := steadiest(keys[first:first+stretch], exact.widthMS)
		if steady*100 >= stretch*exact.percent {
			return fmt.Sprintf("%d of %d turns in a row, from about turn %d, came within %d ms of each other's phase",
				steady, stretch, first+1, spread)
		}
	}
	return ""
}

// steadiest finds the most keys whose phases lie within widthMS. It tries the phases as they arrived, which a client
// cannot blur by faking its round trip. It also tries them minus the round trip, which keeps a program's phase
// constant when the tick changes length.
func steadiest(keys []key, widthMS int) (count, spread int) {
	for _, trips := range []int{0, 1} {
		var phases []int
		for _, k := range keys {
			phase := ((k.PhaseMS-trips*k.RoundTripMS)%k.tickMS + k.tickMS) % k.tickMS
			// The end of one tick is next to the start of another.
			phases = append(phases, phase, phase-k.tickMS)
		}
		slices.Sort(phases)
		for first, last := 0, 0; last < len(phases); last++ {
			for phases[last]-phases[first] > widthMS {
				first++
			}
			if last-first+1 > count {
				count = last - first + 1
				spread = max(1, phases[last]-phases[first])
			}
		}
	}
	return count, spread
}
