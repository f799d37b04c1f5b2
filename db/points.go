package db

import "time"

// Points put runs of a mode in order: a score, or minus a time in milliseconds. 0 is no result.
type Points int

// PointsOf returns a run's points. Pass 0 for ms unless the run is ranked by its time.
func PointsOf(score, ms int) Points {
	if ms != 0 {
		return Points(-ms)
	}
	return Points(score)
}

// runPoints is [PointsOf] in SQL, for a run r.
const runPoints = `CASE WHEN r.ms > 0 THEN -r.ms ELSE r.score END`

// Beats reports whether p is the better result. Any result beats none.
func (p Points) Beats(other Points) bool { return p != 0 && (other == 0 || p > other) }

// Or returns the better of the two.
func (p Points) Or(other Points) Points {
	if other.Beats(p) {
		return other
	}
	return p
}

// Time returns the time that the points stand for, or 0 if they are a score.
func (p Points) Time() time.Duration { return time.Duration(max(0, -p)) * time.Millisecond }

// Points returns the entry's result.
func (e Entry) Points() Points { return PointsOf(e.Score, e.MS) }

// Points returns the run's result.
func (r Run) Points() Points { return PointsOf(r.Score, r.MS) }
