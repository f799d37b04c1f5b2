package tui

import (
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/arcade/internal/ui/widget"
)

const (
	// AnswerTime is how long the answer to a key shows.
	AnswerTime       = 4 * time.Second
	announcementTime = 10 * time.Second
)

type notice struct {
	line  widget.Line
	lasts time.Duration
	// announced is true of a notice that waits its turn. Any other answers a key, so it shows at once or not at all.
	announced bool
}

// notices are shown one at a time, each for a while, and need no key to dismiss them.
type notices struct {
	// pending starts with the notice on show.
	pending []notice
	// noticeUntil is when the notice on show ends. It is zero until advanceNotices has started that notice's time.
	noticeUntil time.Time
}

// ShowSuccess answers a key with good news.
func (u *UI) ShowSuccess(text string) { u.Answer(widget.Accent(text)) }

// ShowError answers a key with an error's text.
func (u *UI) ShowError(text string) { u.Answer(widget.Danger(widget.Capitalised(text))) }

// Answer shows a line at once, in place of the last answer.
func (u *UI) Answer(l widget.Line) {
	u.DropAnswer()
	answer := u.splitToFit(notice{line: l, lasts: AnswerTime})
	u.pending = append(answer, u.pending...)
}

// DropAnswer takes the last answer away.
func (u *UI) DropAnswer() {
	u.pending = slices.DeleteFunc(u.pending, func(n notice) bool { return !n.announced })
	u.restartNotice()
}

// restartNotice has the first pending notice drawn, and shown for its full time.
func (u *UI) restartNotice() {
	u.noticeUntil = time.Time{}
	u.stale = true
}

// HasNotice reports whether a notice is on show. A screen's DrawChanges must not draw over one.
func (u *UI) HasNotice() bool { return len(u.pending) > 0 }

func (u *UI) hasAnswer() bool { return u.HasNotice() && !u.pending[0].announced }

// Announce shows a line after those that are waiting.
func (u *UI) Announce(l widget.Line) {
	const maxPending = 20
	announcement := u.splitToFit(notice{line: l, lasts: announcementTime, announced: true})
	u.pending = append(u.pending[:min(len(u.pending), maxPending)], announcement...)
	u.stale = true
}

// ShowLasting replaces all notices with one short line, which stays on show for an hour.
func (u *UI) ShowLasting(l widget.Line) {
	u.pending = []notice{{line: l, lasts: time.Hour, announced: true}}
	u.restartNotice()
}

// splitToFit splits a notice that is too long for one row into several, which share its time.
func (u *UI) splitToFit(whole notice) (parts []notice) {
	rows := widget.Wrap(max(u.Width, widget.MinWindow.Width)-2, whole.line)
	for _, row := range rows {
		lasts := max(AnswerTime, whole.lasts/time.Duration(len(rows)))
		parts = append(parts, notice{line: row, lasts: lasts, announced: whole.announced})
	}
	return parts
}

func (u *UI) advanceNotices() time.Time {
	if len(u.pending) > 0 && !u.noticeUntil.IsZero() && !u.Now.Before(u.noticeUntil) {
		u.pending = u.pending[1:]
		u.restartNotice()
	}
	if len(u.pending) > 0 && u.noticeUntil.IsZero() {
		u.noticeUntil = u.Now.Add(u.pending[0].lasts)
	}
	return u.noticeUntil
}

func (u *UI) drawNotice() {
	if len(u.pending) == 0 {
		return
	}
	l := u.pending[0].line
	l.Style.BG = theme.Panel
	u.drawBanner(u.Top().NoticeArea(), l)
}

// drawBanner centres a line on a band of its own colour.
func (u *UI) drawBanner(room widget.Rect, l widget.Line) {
	rows := widget.Wrap(room.Width, l)
	room.Height = min(room.Height, len(rows))
	u.FillRect(room, widget.Line{Text: " ", Style: l.Style})
	for i, row := range rows[:room.Height] {
		u.Put(room.X+(room.Width-term.TextWidth(row.Text))/2, room.Y+i, row)
	}
}
