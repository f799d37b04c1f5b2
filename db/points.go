package db

import (
	"cmp"
	"time"
)

// Points put runs of a mode in order: a score, or minus a time in milliseconds. 0 is no result.
type Points int

// PointsOf takes 0 for the time of a run that is not ranked by one.
func PointsOf(score, ms int) Points { return Points(cmp.Or(-ms, score)) }

// runPoints is [PointsOf] for runs r.
const runPoints = `CASE WHEN r.ms > 0 THEN -r.ms ELSE r.score END`

// Beats is true of any result against none.
func (p Points) Beats(other Points) bool { return p != 0 && (other == 0 || p > other) }

// Or returns the better of the two.
func (p Points) Or(other Points) Points {
	if other.Beats(p) {
		return other
	}
	return p
}

// Time is 0 for a score.
func (p Points) Time() time.Duration { return time.Duration(max(0, -p)) * time.Millisecond }

// Points returns the entry's.
func (e Entry) Points() Points { return PointsOf(e.Score, e.MS) }

// Points returns the run's.
func (r Run) Points() Points { return PointsOf(r.Score, r.MS) }
