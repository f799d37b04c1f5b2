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
	MinSize() term.Size
	MaxSize() term.Size
	NoticeArea() widget.Rect
	Refresh()

	// limit is the most cells of an open board that the window can show.
	limit() game.Size
	// setFrame gives it the frame to draw from now on.
	setFrame(*game.Frame)
	// drawLive and drawLiveChanges are a spectator's Draw and DrawChanges.
	drawLive()
	drawLiveChanges() bool
}

// framed is the part of a screen that shows a source's frames in whichever layout suits them.
type framed struct {
	tui.Page
	layout layout
}

func (f *framed) MinSize() term.Size      { return f.layout.MinSize() }
func (f *framed) MaxSize() term.Size      { return f.layout.MaxSize() }
func (f *framed) NoticeArea() widget.Rect { return f.layout.NoticeArea() }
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
