package solo

import (
	"fmt"
	"slices"
	"time"
)

// Evidence is the timing of a run's keys, pauses and stalls, from which moderators judge whether a person played it.
// It has no bearing on the score.
type Evidence struct {
	Compensated bool `json:"compensated"`
	// Turns has an entry for each turn of the record.
	Turns   []Timing `json:"turns"`
	Pauses  []Pause  `json:"pauses"`
	Rescues []Rescue `json:"rescues,omitempty"`
	// Resumes are the ticks at which the run was cut and taken up again.
	Resumes []int `json:"resumes,omitempty"`
}

// clone never makes a nil list, which JSON would show as null.
func (e Evidence) clone() Evidence {
	e.Turns = append([]Timing{}, e.Turns...)
	e.Pauses = append([]Pause{}, e.Pauses...)
	e.Rescues = slices.Clone(e.Rescues)
	e.Resumes = slices.Clone(e.Resumes)
	return e
}

// Rescue is a stall, after which the run went back to a tick.
type Rescue struct {
	Tick int `json:"tick"`
	// TakenBack is in ticks, and Crash is true if the last of them was fatal.
	TakenBack int  `json:"taken_back"`
	Crash     bool `json:"crash"`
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
		if turn.Rewind > 0 {
			rewound++
		}
	}
	lines := []string{fmt.Sprintf("%d turns, %d rewound", len(e.Turns), rewound)}
	slices.Sort(trips)
	if len(trips) > 0 {
		lines = append(lines, fmt.Sprintf("round trip %d ms, at most %d", trips[len(trips)/2], trips[len(trips)-1]))
	}
	for _, rescue := range e.Rescues {
		from := "a stall"
		if rescue.Crash {
			from = "a crash"
		}
		lines = append(lines, fmt.Sprintf("rescued from %s: tick %d to %d", from, rescue.Tick+rescue.TakenBack, rescue.Tick))
	}
	if n := len(e.Resumes); n > 0 {
		lines = append(lines, fmt.Sprintf("resumes: %d, first at tick %d", n, e.Resumes[0]))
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
