package play

import (
	"fmt"
	"slices"
	"time"
)

// Evidence is how a run was played, beside what was played. It has no bearing on the score.
type Evidence struct {
	Compensated bool `json:"compensated"`
	// Turns has an entry for each turn of the record.
	Turns  []Timing `json:"turns"`
	Pauses []Pause  `json:"pauses"`
}

// Timing is when a turn's key arrived.
type Timing struct {
	// PhaseMS is the time since the server sent its latest frame.
	PhaseMS     int `json:"phase_ms"`
	RoundTripMS int `json:"round_trip_ms"`
	// Rewind is how many ticks were played again for this turn.
	Rewind int `json:"rewind"`
}

// Pause is a break after a tick.
type Pause struct {
	Tick int `json:"tick"`
	MS   int `json:"ms"`
}

// Summary is the evidence in a few short lines, for a moderator.
func (e Evidence) Summary() []string {
	trips, rewound := []int{}, 0
	for _, turn := range e.Turns {
		trips = append(trips, turn.RoundTripMS)
		rewound += min(turn.Rewind, 1)
	}
	lines := []string{fmt.Sprintf("%d turns, %d rewound", len(e.Turns), rewound)}
	if slices.Sort(trips); len(trips) > 0 {
		lines = append(lines, fmt.Sprintf("round trip %d ms, at most %d", trips[len(trips)/2], trips[len(trips)-1]))
	}
	if len(e.Pauses) == 0 {
		return append(lines, "no pause")
	}
	var paused time.Duration
	for _, pause := range e.Pauses {
		paused += time.Duration(pause.MS) * time.Millisecond
	}
	return append(lines, fmt.Sprintf("pauses: %d, for %s", len(e.Pauses), paused.Round(time.Second)))
}
