package botcheck

import "fmt"

const (
	// A turn within reactionMS of a new apple was not prompted by it, as a person needs 210 ms or more.
	reactionMS = 150
	// Going straight on counts as a reaction if its whole tick passes within straightMS of the new apple.
	straightMS = 200

	// A person may be quick or lucky now and then, so rightPercent of at least minReactions must head for the apple.
	rightPercent = 91
	minReactions = 16
	// A person who has seen nothing yet also goes straight on, so turnedPercent of the reactions must be turns.
	turnedPercent = 25
	// Reactions are flagged if the chance of doing as well by luck is at most the limit. A run's opening is tested
	// once, and its later stretches many times, so those need a stricter limit.
	openingReactions, openingLuck = 24, 1e-3
	stretchReactions, stretchLuck = 48, 1e-7
)

// reactionFinder looks for apples that the snake headed for before a person could have seen them. Apples fall
// evenly on the free cells, so the chance that a blind step suits one is known, whatever habit lies behind it.
type reactionFinder struct {
	board board
	// latest is the last step since this apple appeared that was too early for a person, if any.
	latest    *reaction
	reactions []reaction
}

// reaction is a step taken too soon after an apple appeared for a person to have seen it. It is right if it heads for
// the apple, and chance is the probability that a blind step would have.
type reaction struct {
	apple         int
	right, turned bool
	chance        float64
}

func (f *reactionFinder) visit(s step) {
	turnedEarly := s.key != nil && s.fromMS+s.key.pressedMS < reactionMS
	straightEarly := s.key == nil && s.untilMS <= straightMS
	switch {
	case s.untilMS <= 0: // lag compensation has not shown the apple yet
	case turnedEarly, straightEarly:
		f.latest = f.judge(s)
	case s.untilMS <= straightMS && f.latest != nil && !f.latest.turned:
		f.latest = nil // this turn may be a slow program's or a quick person's
	}
	if !s.eats {
		return
	}
	if f.latest != nil && !s.studied {
		f.reactions = append(f.reactions, *f.latest)
	}
	f.latest = nil
}

// judge returns nil for a step round an obstacle, which is neither right nor wrong.
func (f *reactionFinder) judge(s step) *reaction {
	apple := f.board.nearestApple()
	right := f.board.headsFor(apple, s.direction)
	if !right && f.board.leadsRound(apple, s.direction) {
		return nil
	}
	turned := s.key != nil || f.latest != nil && f.latest.turned
	return &reaction{apple: s.apple, right: right, turned: turned, chance: f.board.blindChance(s.direction)}
}

func (f *reactionFinder) flag() string {
	flag := beyondLuck(f.reactions[:min(len(f.reactions), openingReactions)], openingLuck)
	for last := stretchReactions; flag == "" && last <= len(f.reactions); last++ {
		flag = beyondLuck(f.reactions[last-stretchReactions:last], stretchLuck)
	}
	return flag
}

// beyondLuck returns a flag if the reactions are too good for luck, and otherwise "".
func beyondLuck(reactions []reaction, limit float64) string {
	right, turned, expected := 0, 0, 0.0
	for _, a := range reactions {
		expected += a.chance
		if a.right {
			right++
		}
		if a.turned {
			turned++
		}
	}
	n := len(reactions)
	if n < minReactions || right*100 < n*rightPercent || turned*100 < n*turnedPercent {
		return ""
	}
	if chanceOfAtLeast(reactions, right) > limit {
		return ""
	}
	return fmt.Sprintf("of apples %d to %d, the snake headed for %d of %d faster than a person can see; luck gives %.0f",
		reactions[0].apple, reactions[len(reactions)-1].apple, right, len(reactions), expected)
}

// chanceOfAtLeast returns the probability that blind steps would get at least that many right.
func chanceOfAtLeast(reactions []reaction, right int) float64 {
	atLeast := make([]float64, right+1)
	atLeast[0] = 1
	for _, a := range reactions {
		for n := right; n > 0; n-- {
			atLeast[n] += a.chance * (atLeast[n-1] - atLeast[n])
		}
	}
	return atLeast[right]
}
