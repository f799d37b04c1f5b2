package solo

import (
	"sync/atomic"

	"arcade.example/snake/arcade/internal/wake"
)

// Feed carries a game to its spectators. The player only stores the latest
// frame and spectators come for it, so any number of them cost the same.
type Feed[T any] struct {
	// Audience, if set, is signalled without waiting when a spectator comes or goes.
	Audience *wake.Waker
	latest   atomic.Pointer[T]
	watchers atomic.Int32
}

// Publish replaces the latest frame, which must not change afterwards. Nil takes the game off the air.
func (f *Feed[T]) Publish(frame *T) { f.latest.Store(frame) }

// Latest returns the latest frame, or nil.
func (f *Feed[T]) Latest() *T { return f.latest.Load() }

// Watchers returns the number of spectators.
func (f *Feed[T]) Watchers() int { return int(f.watchers.Load()) }

// Watch counts a spectator until leave is called.
func (f *Feed[T]) Watch() (leave func()) {
	f.count(+1)
	return func() { f.count(-1) }
}

func (f *Feed[T]) count(change int32) {
	f.watchers.Add(change)
	f.Audience.Wake()
}

// Broadcast publishes the run if spectators need it. With none, that is only
// when the list of live games would change.
func (r *Run) Broadcast(feed *Feed[Frame]) {
	frame, last := r.Frame(), feed.Latest()
	if feed.Watchers() == 0 && last != nil && last.Phase == frame.Phase && last.Score == frame.Score {
		return
	}
	published := frame
	if frame.Game != nil {
		published.Game = frame.Game.Clone()
	}
	feed.Publish(&published)
}
