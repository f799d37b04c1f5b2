package tui

import (
	"time"

	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/widget"
)

// Screen is one page of the arcade.
type Screen interface {
	// Show is called when the screen comes to the top. Refresh follows, and again when its data may have changed.
	Show()
	Refresh()
	// Hide is called when another screen opens over it.
	Hide()
	Key(term.Key)
	// Advance does what is due by now, and returns when it must next be called, or zero.
	Advance() time.Time
	// Draw paints a cleared canvas. Retouch may bring the last drawing up to date instead, and reports whether it did.
	Draw()
	Retouch() bool
	// Needs is the least window that the screen can be shown in, and NoticeRoom where a notice hides nothing.
	Needs() term.Size
	NoticeRoom() widget.Rect
	// Room is the most of a large window that the screen has use for.
	Room() term.Size
	// Passive is true for a screen that people leave open to look at.
	Passive() bool
	// RefusesPastes is true for a screen whose keys do too much to be taken from a paste.
	RefusesPastes() bool
	// Busy is true while there is a game that must not be left by accident.
	Busy() bool
	Close()
}

// Page gives a screen its UI, and all but Key and Draw for one that sits still.
type Page struct{ *UI }

// Show does nothing.
func (Page) Show() {}

// Refresh does nothing.
func (Page) Refresh() {}

// Hide does nothing.
func (Page) Hide() {}

// Advance has nothing due.
func (Page) Advance() time.Time { return time.Time{} }

// Retouch leaves it to Draw.
func (Page) Retouch() bool { return false }

// Needs is what any page must fit.
func (Page) Needs() term.Size { return widget.LeastWindow }

// Room is the usual window.
func (Page) Room() term.Size { return term.Usual }

// Passive is false.
func (Page) Passive() bool { return false }

// RefusesPastes is false.
func (Page) RefusesPastes() bool { return false }

// Busy is false.
func (Page) Busy() bool { return false }

// Close does nothing.
func (Page) Close() {}

// NoticeRoom is the top row, unless the window is so narrow that the page needs it.
func (p Page) NoticeRoom() widget.Rect {
	if p.Wide() {
		return p.WholeRow(0)
	}
	return p.WholeRow(p.Height - 1)
}
