package games

import (
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/engine"
)

// layout arranges a board on the screen with what stands around it: a score and a clock, a row of seats, or a map.
// There is one for a lone snake, one for a match and one for the world. A player, a spectator and a replay share it.
type layout interface {
	// These are as a [tui.Screen]'s.
	Needs() term.Size
	Room() term.Size
	NoticeRoom() widget.Rect
	Refresh()

	// limit is the most cells of an open board that the window can show.
	limit() game.Size
	// setFrame gives it the frame to draw from now on.
	setFrame(*game.Frame)
	// drawLive and retouchLive are a spectator's Draw and Retouch.
	drawLive()
	retouchLive() bool
}

// framed is the part of a screen that shows a source's frames in whichever layout suits them.
type framed struct {
	tui.Page
	layout layout
}

func (f *framed) Needs() term.Size        { return f.layout.Needs() }
func (f *framed) Room() term.Size         { return f.layout.Room() }
func (f *framed) NoticeRoom() widget.Rect { return f.layout.NoticeRoom() }
func (f *framed) Refresh()                { f.layout.Refresh() }

// show takes a source's next frame, and returns it with the time at which to take another.
func (f *framed) show(source game.Source) (*game.Frame, time.Time) {
	frame, due := source.Next(f.Now, f.layout.limit())
	f.layout.setFrame(frame)
	return frame, due
}

// direction returns Straight for a key that does not steer.
func direction(steering widget.Steering, key term.Key) engine.Direction {
	switch steering.Arrow(key) {
	case term.Up:
		return engine.Up
	case term.Down:
		return engine.Down
	case term.Left:
		return engine.Left
	case term.Right:
		return engine.Right
	default:
		return engine.Straight
	}
}
