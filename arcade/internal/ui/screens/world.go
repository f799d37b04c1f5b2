package screens

import (
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/game/world"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/ui/scene"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/engine"
)

// lookAgain is the least wait for a tick that is late. It grows with that, or the waiting would make it later still.
const lookAgain = 4 * time.Millisecond

// giveUp is how long a tick is waited for before looking anyway: the world stops once its last person leaves.
const giveUp = 3 * world.Interval

// worldScreen shows the shared world around a member, to them or to a spectator.
type worldScreen struct {
	tui.Page
	visit  *presence.Visit
	member *world.Member
	leave  func()
	// watched and next are for a spectator.
	watched *presence.LiveGame
	next    func()

	view  world.View
	field scene.World
	// fresh is set when the view has changed since it was drawn.
	fresh bool
	// name is the watched player's, and empty while they are out of sight.
	name   string
	drawn  world.Status
	layout worldLayout
	// before is their best from before this snake.
	before int
}

func (w *worldScreen) Passive() bool { return w.watched != nil }
func (w *worldScreen) Busy() bool    { return w.watched == nil && w.view.Alive }
func (w *worldScreen) Show()         { w.before = w.visit.Longest() }

func (w *worldScreen) Activity() presence.Activity {
	if w.watched != nil {
		return presence.Watching
	}
	return presence.InWorld
}

func (w *worldScreen) Close() { w.leave() }

func (w *worldScreen) marker() solo.Marker {
	if w.watched != nil {
		return solo.Marker{}
	}
	return markerOf(w.visit, world.Interval)
}

func (w *worldScreen) Key(key term.Key) {
	switch code, toward := key.Code, direction(w.Steering, key); {
	case w.watched == nil && toward != engine.Straight:
		w.member.Steer(toward, w.marker())
	case widget.IsBack(code) || code == 'm' && !w.Busy():
		w.Back()
	case w.watched != nil:
		if isNext(code) {
			w.next()
		}
	case code == ' ':
		w.member.Boost()
	case code == term.Enter && !w.view.Alive:
		w.before = w.visit.Longest()
		w.member.Respawn()
	}
}

// Advance looks only when a tick is due, so a key costs no frame.
func (w *worldScreen) Advance() time.Time {
	if late := w.Now.Sub(w.view.Due); late >= giveUp || late >= 0 && w.member.HasMoved(&w.view) {
		if !w.view.Due.IsZero() && !w.view.Left {
			w.visit.Ticked(w.Now, late)
		}
		w.look()
	}
	switch {
	case w.view.Left: // its world may have stopped
		return time.Time{}
	case !w.Now.Before(w.view.Due):
		return w.Now.Add(max(lookAgain, min(w.Now.Sub(w.view.Due), world.Interval)))
	}
	return w.view.Due
}

func (w *worldScreen) look() {
	if w.view.Width == 0 {
		w.layOut()
	}
	w.member.Look(&w.view, w.marker())
	w.fresh = true
	if w.watched == nil {
		return
	}
	if name := w.watched.NameFor(w.visit.Self().Role); name != w.name {
		w.name = name
		w.Redraw()
	}
}
