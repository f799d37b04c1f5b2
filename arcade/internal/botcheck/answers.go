package botcheck

import (
	"fmt"
)

const (
	// A turn within answerMS of a new apple was not prompted by it, as a person needs 210 ms or more.
	answerMS = 150
	// Going straight on is an answer once its tick is over, if that is within straightMS.
	straightMS = 200

	// A person may be quick or lucky now and then, so rightPercent of at least minAnswers must be right.
	rightPercent = 91
	minAnswers   = 16
	// Going straight on is also what a person does who has seen nothing yet, so some must be turns.
	turnedPercent = 25
	// A run's opening is judged once, so it may pass on shorter odds than its many later stretches.
	openingAnswers, openingLuck = 24, 1e-3
	stretchAnswers, stretchLuck = 48, 1e-7
)

// answerFinder looks for apples that the snake headed for before a person could have seen them. Apples fall
// evenly on the free cells, so the chance that a blind step suits one is known, whatever habit lies behind it.
type answerFinder struct {
	board board
	// latest is the last answer to this apple that came in time, if any.
	latest  *answer
	answers []answer
}

type answer struct {
	apple         int
	right, turned bool
	chance        float64
}

func (f *answerFinder) visit(s step) {
	switch {
	case s.untilMS <= 0: // the apple is still held back
	case s.key != nil && s.fromMS+s.key.pressedMS < answerMS, s.key == nil && s.untilMS <= straightMS:
		f.latest = f.judge(s)
	case s.untilMS <= straightMS && f.latest != nil && !f.latest.turned:
		f.latest = nil // this turn may be a slow program's or a quick person's
	}
	if !s.eats {
		return
	}
	if f.latest != nil && !s.studied {
		f.answers = append(f.answers, *f.latest)
	}
	f.latest = nil
}

// judge returns nil for a step round an obstacle, which is neither right nor wrong.
func (f *answerFinder) judge(s step) *answer {
	apple := f.board.nearestApple()
	right := f.board.headsFor(apple, s.direction)
	if !right && f.board.leadsRound(apple, s.direction) {
		return nil
	}
	turned := s.key != nil || f.latest != nil && f.latest.turned
	return &answer{apple: s.apple, right: right, turned: turned, chance: f.board.share(s.direction)}
}

func (f *answerFinder) flag() string {
	flag := beyondLuck(f.answers[:min(len(f.answers), openingAnswers)], openingLuck)
	for last := stretchAnswers; flag == "" && last <= len(f.answers); last++ {
		flag = beyondLuck(f.answers[last-stretchAnswers:last], stretchLuck)
	}
	return flag
}

func beyondLuck(answers []answer, limit float64) string {
	right, turned, expected := 0, 0, 0.0
	for _, a := range answers {
		expected += a.chance
		if a.right {
			right++
		}
		if a.turned {
			turned++
		}
	}
	if n := len(answers); n < minAnswers || right*100 < n*rightPercent || turned*100 < n*turnedPercent ||
		luck(answers, right) > limit {
		return ""
	}
	return fmt.Sprintf("of apples %d to %d, the snake headed for %d of %d faster than a person can see; luck gives %.0f",
		answers[0].apple, answers[len(answers)-1].apple, right, len(answers), expected)
}

// luck is the chance that blind steps would get at least so many right.
func luck(answers []answer, right int) float64 {
	atLeast := make([]float64, right+1)
	atLeast[0] = 1
	for _, a := range answers {
		for n := right; n > 0; n-- {
			atLeast[n] += a.chance * (atLeast[n-1] - atLeast[n])
		}
	}
	return atLeast[right]
}
