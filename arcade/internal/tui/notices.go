package tui

import (
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
	"arcade.example/snake/db"
)

const (
	noticeTime       = 4 * time.Second
	announcementTime = 10 * time.Second
)

type notice struct {
	text  string
	ink   term.Ink
	lasts time.Duration
	// news waits its turn. Anything else answers a key, so it shows at once or not at all.
	news bool
}

// notices pass through the top row, one line at a time, without taking any key.
type notices struct {
	lines []notice
	until time.Time

	// What the visitor has been told so far.
	self        *identity.Self
	announced   db.LogID
	toldClosing bool
	unsaved     []*finishedRun
}

func (a *app) tell(text string)     { a.answer(text, theme.Accent) }
func (a *app) complain(text string) { a.answer(capitalised(text), theme.Danger) }

func (a *app) answer(text string, ink term.Ink) {
	a.dropAnswer()
	a.lines = append(a.inParts(notice{text, ink, noticeTime, false}), a.lines...)
}

func (a *app) dropAnswer() {
	a.lines = slices.DeleteFunc(a.lines, func(n notice) bool { return !n.news })
	a.until, a.stale = time.Time{}, true
}

func (a *app) announce(text string, ink term.Ink) {
	const mostWaiting = 20
	a.lines = append(a.lines[:min(len(a.lines), mostWaiting)], a.inParts(notice{text, ink, announcementTime, true})...)
	a.stale = true
}

// inParts splits a notice that is too long for the row.
func (a *app) inParts(whole notice) (parts []notice) {
	texts := wrap(whole.text, max(a.Width, leastWindow.Width)-2)
	for _, text := range texts {
		parts = append(parts, notice{text, whole.ink, max(noticeTime, whole.lasts/time.Duration(len(texts))), whole.news})
	}
	return parts
}

func (a *app) advanceNotices() time.Time {
	a.gatherNews()
	if len(a.lines) > 0 && !a.until.IsZero() && !a.now.Before(a.until) {
		a.lines, a.until, a.stale = a.lines[1:], time.Time{}, true
	}
	if len(a.lines) > 0 && a.until.IsZero() {
		a.until = a.now.Add(a.lines[0].lasts)
	}
	return a.until
}

func (a *app) gatherNews() {
	if me := a.visit.Self(); me != a.self {
		if status := me.Sanctions.String(); status != "" && status != a.self.Sanctions.String() {
			a.announce("You are "+status, theme.Danger)
		} else if me.Name != a.self.Name {
			a.tell("You are now " + me.Name)
		}
		a.self, a.stale = me, true
		a.top().refresh()
	}
	for _, news := range a.bulletin.Announcements {
		if news.ID > a.announced {
			a.announced = news.ID
			a.announce(news.Text, theme.Gold)
		}
	}
	if a.bulletin.Closing && !a.toldClosing {
		a.toldClosing, a.until, a.stale = true, time.Time{}, true
		a.lines = []notice{{a.either("Shutting down soon. Finish this game!", "Closing: finish the game"), theme.Gold, time.Hour, true}}
	}
	a.unsaved = slices.DeleteFunc(a.unsaved, (*finishedRun).follow)
}

func (a *app) drawNotice() {
	if len(a.lines) == 0 {
		return
	}
	room, style := a.top().noticeRoom(), term.Style{FG: a.lines[0].ink, BG: theme.Panel, Bold: true}
	parts := wrap(a.lines[0].text, room.Width)
	for i, part := range parts[:min(len(parts), room.Height)] {
		a.Fill(room.x, room.y+i, term.Size{Width: room.Width, Height: 1}, ' ', style)
		a.Text(room.x+(room.Width-term.TextWidth(part))/2, room.y+i, part, style)
	}
}
