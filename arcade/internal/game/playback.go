package game

import (
	"iter"
	"math"
	"time"
)

// Recording is a finished game that can be stepped through. Its positions count from 0.
type Recording interface {
	// Frame shows the present position. It is valid until the next call.
	Frame() *Frame
	// Hold is how long the present position stays on show, at the pace that the game was played at.
	Hold() time.Duration
	Position() int
	// Seek moves to a position, or as near to it as the recording goes.
	Seek(position int)
	// Done reports whether the present position is the last.
	Done() bool
}

// SeekEnd moves a recording to its last position.
func SeekEnd(r Recording) { r.Seek(math.MaxInt) }

// EveryFrame yields a recording's frames from its start, without waiting. It is for making a file of them.
func EveryFrame(r Recording) iter.Seq[*Frame] {
	return func(yield func(*Frame) bool) {
		r.Seek(0)
		for yield(r.Frame()) && !r.Done() {
			r.Seek(r.Position() + 1)
		}
	}
}

// shortestFrame bounds what a fast playback sends: it skips positions rather than show them for less.
const shortestFrame = 40 * time.Millisecond

// Playback is a [Source] that plays a recording against the clock.
type Playback struct {
	Recording
	// Speed is 1 for the pace that the game was played at. It must be above 0.
	Speed  float64
	Paused bool
	// due is when the present position has been shown for long enough. It is zero until that is first shown.
	due time.Time
}

// Play returns a playback at the pace that the game was played at.
func Play(r Recording) *Playback { return &Playback{Recording: r, Speed: 1} }

// Restart plays from the beginning.
func (p *Playback) Restart() {
	p.Seek(0)
	p.Paused = false
	p.due = time.Time{}
}

// Next moves on if the present position's time is up.
func (p *Playback) Next(now time.Time, _ Size) (*Frame, time.Time) {
	switch {
	case p.Paused || p.Done():
		p.due = time.Time{}
	case p.due.IsZero():
		p.due = now.Add(p.hold())
	case !now.Before(p.due):
		p.due = now
		for p.due.Sub(now) < shortestFrame && !p.Done() {
			p.Seek(p.Position() + 1)
			p.due = p.due.Add(p.hold())
		}
	}
	return p.Frame(), p.due
}

func (p *Playback) hold() time.Duration { return time.Duration(float64(p.Hold()) / p.Speed) }

// Close does nothing, as a recording counts no spectators.
func (p *Playback) Close() {}
