package tui

import (
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/board"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
)

const (
	noticeTime       = 4 * time.Second
	announcementTime = 12 * time.Second
)

type notice struct {
	text  string
	ink   term.Ink
	lasts time.Duration
}

// notices pass through the top row, one line at a time, without taking any key.
type notices struct {
	lines []notice
	until time.Time

	// What the visitor has been told so far.
	self        *service.Self
	announcedAt time.Time
	toldClosing bool
	unsaved     []*finishedRun
}

func (a *app) tell(text string)     { a.notify(text, board.Accent, noticeTime) }
func (a *app) complain(text string) { a.notify(capitalised(text), board.Danger, noticeTime) }

// notify replaces what is showing. Text too long for the row is shown in parts.
func (a *app) notify(text string, ink term.Ink, total time.Duration) {
	parts := wrap(text, max(a.Width, board.SoloSize.Width)-2)
	a.lines = a.lines[:0]
	for _, part := range parts {
		a.lines = append(a.lines, notice{part, ink, max(noticeTime, total/time.Duration(len(parts)))})
	}
	a.until, a.stale = time.Time{}, true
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
			a.notify("You are "+status, board.Danger, announcementTime)
		} else if me.Name != a.self.Name {
			a.tell("You are now " + me.Name)
		}
		a.self, a.stale = me, true
		a.top().refresh()
	}
	if b := a.bulletin; b.AnnouncedAt != a.announcedAt {
		a.announcedAt = b.AnnouncedAt
		a.notify(b.Announcement, board.Gold, announcementTime)
	}
	if a.bulletin.Closing && !a.toldClosing {
		a.toldClosing = true
		a.notify("The arcade is shutting down. Finish this game!", board.Gold, time.Hour)
	}
	a.unsaved = slices.DeleteFunc(a.unsaved, (*finishedRun).follow)
}

func (a *app) drawNotice() {
	if len(a.lines) == 0 {
		return
	}
	y, style := 0, term.Style{FG: a.lines[0].ink, BG: board.Panel, Bold: true}
	if a.Width < wideStage { // the score is up there
		y = a.Height - 1
	}
	a.Fill(0, y, term.Size{Width: a.Width, Height: 1}, ' ', style)
	a.centre(y, a.lines[0].text, style)
}
