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
	// news waits its turn. Anything else answers a key, so it shows at once or not at all.
	news bool
}

// notices pass by one line at a time, without taking any key.
type notices struct {
	lines []notice
	until time.Time
}

// Tell answers with good news.
func (u *UI) Tell(text string) { u.Answer(widget.Accent(text)) }

// Complain answers with an error's text.
func (u *UI) Complain(text string) { u.Answer(widget.Danger(widget.Capitalised(text))) }

// Answer shows a line at once, in place of the last answer.
func (u *UI) Answer(l widget.Line) {
	u.DropAnswer()
	u.lines = append(u.inParts(notice{l, AnswerTime, false}), u.lines...)
}

// DropAnswer takes the last answer away.
func (u *UI) DropAnswer() {
	u.lines = slices.DeleteFunc(u.lines, func(n notice) bool { return !n.news })
	u.until, u.stale = time.Time{}, true
}

// HasNotice reports whether one is on show, which a screen must not retouch.
func (u *UI) HasNotice() bool { return len(u.lines) > 0 }

// Announce shows a line after those that are waiting.
func (u *UI) Announce(l widget.Line) {
	const mostWaiting = 20
	u.lines = append(u.lines[:min(len(u.lines), mostWaiting)], u.inParts(notice{l, announcementTime, true})...)
	u.stale = true
}

// Pin shows a short line from now on, in place of all that were waiting.
func (u *UI) Pin(l widget.Line) {
	u.lines, u.until, u.stale = []notice{{l, time.Hour, true}}, time.Time{}, true
}

// inParts splits a notice that is too long for the row.
func (u *UI) inParts(whole notice) (parts []notice) {
	rows := widget.Wrap(max(u.Width, widget.LeastWindow.Width)-2, whole.line)
	for _, row := range rows {
		parts = append(parts, notice{row, max(AnswerTime, whole.lasts/time.Duration(len(rows))), whole.news})
	}
	return parts
}

func (u *UI) advanceNotices() time.Time {
	if len(u.lines) > 0 && !u.until.IsZero() && !u.Now.Before(u.until) {
		u.lines, u.until, u.stale = u.lines[1:], time.Time{}, true
	}
	if len(u.lines) > 0 && u.until.IsZero() {
		u.until = u.Now.Add(u.lines[0].lasts)
	}
	return u.until
}

func (u *UI) drawNotice() {
	if len(u.lines) == 0 {
		return
	}
	room, l := u.Top().NoticeRoom(), u.lines[0].line
	l.Style.BG = theme.Panel
	rows := widget.Wrap(room.Width, l)
	room.Height = min(room.Height, len(rows))
	u.Cover(room, widget.Line{Text: " ", Style: l.Style})
	for i, row := range rows[:room.Height] {
		u.Put(room.X+(room.Width-term.TextWidth(row.Text))/2, room.Y+i, row)
	}
}
