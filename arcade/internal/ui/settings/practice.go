package settings

import (
	"fmt"
	"strconv"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
)

// practice is the page of choices before a practice run.
type practice struct {
	tui.Page
	widget.Table
	session *session.Session
	play    func()
}

// NewPractice returns the page, on which Enter calls play.
func NewPractice(p tui.Page, s *session.Session, play func()) tui.Screen {
	return &practice{Page: p, session: s, play: play}
}

func canDie(safe bool) string {
	if safe {
		return "no"
	}
	return "yes"
}

func practiceRows(s *identity.Settings) []setting {
	p := &s.Practice
	size := [2]int{p.Width, p.Height}
	board := among("Board", "Its size, in cells.", &size, [][2]int{{20, 20}, {30, 20}, {10, 10}, {15, 15}},
		func(size [2]int) string { return fmt.Sprintf("%d by %d", size[0], size[1]) })
	nextSize := board.change
	board.change = func(step int) {
		nextSize(step)
		p.Width, p.Height = size[0], size[1]
	}
	return []setting{
		among("Speed", "The time for each step. Classic's is 200 ms.", &p.MS, []int{400, 300, 200, 140, 100, 70},
			func(ms int) string { return fmt.Sprint(ms, " ms") }),
		board,
		among("Apples", "How many are on the board at once.", &p.Apples, []int{1, 2, 3, 5, 10}, strconv.Itoa),
		among("Can die", "If not, the snake waits where it would have crashed. p and x end the run.", &p.Safe,
			[]bool{false, true}, canDie),
	}
}

func (p *practice) Key(key term.Key) {
	switch step := p.Steering.Sideways(key); {
	case widget.IsBack(key.Code):
		p.Back()
	case key.Code == term.Enter:
		p.play()
	case p.Move(p.Steering.Arrow(key), len(practiceRows(new(p.session.Settings())))):
	case step != 0:
		p.session.ChangeSettings(func(chosen *identity.Settings) { practiceRows(chosen)[p.Selected].change(step) })
	}
}

func (p *practice) Draw() {
	p.Heading("Practice")
	rows := practiceRows(new(p.session.Settings()))
	y := p.Paragraph(2*p.Margin(), drawChoices(p.Sheet, &p.Table, rows), widget.Dim(rows[p.Selected].about))
	p.Paragraph(2*p.Margin(), y+1, widget.Normal("Nothing is ranked or kept, but for these choices."))
	p.KeyBar(widget.Key("Enter", "play"), widget.Key("←→", "change"), widget.MoveKeys, widget.BackKey)
}
