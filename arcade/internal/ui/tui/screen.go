package tui

import (
	"time"

	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/widget"
)

// Screen is one page of the arcade. Embed [Page] for defaults.
type Screen interface {
	// Show is called when the screen comes to the top.
	Show()
	// Refresh is called after Show, and again whenever the screen's data may have changed.
	Refresh()
	// Hide is called when another screen opens over this one.
	Hide()
	Key(term.Key)
	// Advance does what is due by now, and returns when it must next be called, or zero for never.
	Advance() time.Time
	// Draw paints a cleared canvas.
	Draw()
	// DrawChanges may update the last drawing, which is cheaper than Draw. If it returns false, Draw is called.
	DrawChanges() bool
	// MinSize is the smallest window that the screen can be shown in.
	MinSize() term.Size
	// NoticeArea is where a notice hides nothing.
	NoticeArea() widget.Rect
	// MaxSize is the most of a large window that the screen has use for.
	MaxSize() term.Size
	// Passive is true for a screen that people leave open to look at, and so are not idle on.
	Passive() bool
	// RefusesPastes is true for a screen where pasted text, taken as keys, could do harm.
	RefusesPastes() bool
	// Busy is true while there is a game that must not be left by accident.
	Busy() bool
	Close()
}

// Page gives a screen its UI, and a default for every method of [Screen] but Key and Draw.
type Page struct{ *UI }

// Show does nothing.
func (Page) Show() {}

// Refresh does nothing.
func (Page) Refresh() {}

// Hide does nothing.
func (Page) Hide() {}

// Advance has nothing due.
func (Page) Advance() time.Time { return time.Time{} }

// DrawChanges leaves it to Draw.
func (Page) DrawChanges() bool { return false }

// MinSize is what any page must fit.
func (Page) MinSize() term.Size { return widget.MinWindow }

// MaxSize is the usual window.
func (Page) MaxSize() term.Size { return term.DefaultSize }

// Passive is false.
func (Page) Passive() bool { return false }

// RefusesPastes is false.
func (Page) RefusesPastes() bool { return false }

// Busy is false.
func (Page) Busy() bool { return false }

// Close does nothing.
func (Page) Close() {}

// NoticeArea is the top row, unless the window is so narrow that the page needs it.
func (p Page) NoticeArea() widget.Rect {
	if p.Wide() {
		return p.WholeRow(0)
	}
	return p.WholeRow(p.Height - 1)
}
