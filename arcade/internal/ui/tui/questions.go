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

// question is the one on show, or nil. A prompt keeps an offer waiting, as y and n are letters there.
func (u *UI) question() *Question {
	switch {
	case u.confirmation != nil:
		return u.confirmation
	case u.prompt.Open():
		return nil
	}
	return u.offer
}

// answerQuestion reports whether the key was for the question on show. A pasted letter is never an answer.
func (u *UI) answerQuestion(key term.Key) bool {
	q, confirming := u.question(), u.confirmation != nil
	if q == nil || key.Pasted || key.Code == term.MaybeEscape {
		return confirming
	}
	u.confirmation = nil
	u.stale = true
	switch {
	case key.Code == 'y':
		q.Yes()
	case key.Code == 'n' && !confirming:
		q.No()
	default:
		return confirming
	}
	return true
}

func (u *UI) drawQuestion(q *Question) {
	room := u.Top().NoticeArea()
	line := widget.Line{Text: q.Text + " · " + q.Keys, Style: term.Style{FG: theme.Gold, Bold: true, Reverse: true}}
	// Unlike a notice, a question cannot be shown a row at a time, so it takes the rows that it needs.
	room.Height = len(widget.Wrap(room.Width, line))
	room.Y = min(room.Y, u.Height-room.Height)
	u.drawBanner(room, line)
}
