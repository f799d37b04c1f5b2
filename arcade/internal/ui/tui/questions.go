package tui

import (
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/arcade/internal/ui/widget"
)

// Question takes y or n, whichever screen is on show. It stands where notices do.
type Question struct {
	// Text is a statement, and Keys says what y and n do about it.
	Text, Keys string
	Yes, No    func()
}

// questions are asked one at a time, the visitor's own first.
type questions struct {
	// confirmation follows a key that would do lasting harm. Any key but y ends it.
	confirmation *Question
	// offer comes from outside, and leaves all other keys to the screen.
	offer *Question
}

// Confirm asks before doing something that cannot be undone.
func (u *UI) Confirm(text string, do func()) {
	u.DropAnswer()
	u.confirmation = &Question{Text: text, Keys: "y yes, n no", Yes: do}
}

// Offer asks a question until it is called again, with another or with nil.
func (u *UI) Offer(q *Question) {
	if q != nil {
		u.DropAnswer()
	}
	u.offer = q
	u.stale = true
}

// question is the one on show, or nil. An offer waits for a prompt, where y and n are letters, and for the answer to a
// key, which has its place for a moment.
func (u *UI) question() *Question {
	switch {
	case u.confirmation != nil:
		return u.confirmation
	case u.prompt.Open() || u.hasAnswer():
		return nil
	}
	return u.offer
}

// isAnswer reports whether a key says yes or no. A pasted letter never does.
func isAnswer(key term.Key) bool { return !key.Pasted && (key.Code == 'y' || key.Code == 'n') }

func (u *UI) answerConfirmation(key term.Key) {
	if key.Code == term.MaybeEscape { // The key itself is still to come.
		return
	}
	q := u.confirmation
	u.confirmation = nil
	u.stale = true
	if isAnswer(key) && key.Code == 'y' {
		q.Yes()
	}
}

func (u *UI) answerOffer(key term.Key) {
	if key.Code == 'y' {
		u.offer.Yes()
	} else {
		u.offer.No()
	}
}

func (u *UI) drawQuestion(q *Question) {
	room := u.Top().NoticeArea()
	line := widget.Line{Text: q.Text + " · " + q.Keys, Style: term.Style{FG: theme.Gold, Bold: true, Reverse: true}}
	// Unlike a notice, a question cannot be shown a row at a time, so it takes the rows that it needs.
	room.Height = len(widget.Wrap(room.Width, line))
	room.Y = min(room.Y, u.Height-room.Height)
	u.drawBanner(room, line)
}
