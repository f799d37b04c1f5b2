package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Mode names a way to play solo. Each has its own leaderboards.
type Mode string

// [Modes] lists them all.
const (
	// Classic is the default mode.
	Classic Mode = "classic"
	// Daily is the maze that everyone shares for a day.
	Daily Mode = "daily"
)

// ruleset is how a mode plays, from one rules version until a later row replaces it.
type ruleset struct {
	mode    Mode
	since   int
	summary string
	// daily tells the server to give everyone the same seed each day. It has no bearing on play.
	daily bool
	// goal, unless 0, is how many apples win. Such runs are ranked by their time.
	goal int

	width, height int
	// start lays out the board, once the snake is on it. tick is played at each step, and meal when the snake eats.
	start, tick, meal []stage
	pace              pace
	// score may change only when the snake eats or the run ends: each change is shown late, to allow for lag.
	score func(*Game) int
}

// pace is the length of a tick. It starts at first, and each apple takes speedUp off it, down to fastest.
type pace struct{ first, speedUp, fastest time.Duration }

// rulesets only grows, because stored runs are replayed by these rows. To add or change a mode,
// append a row whose since is the next rules version, and raise [Rules] to match.
var rulesets = []ruleset{
	{
		mode: Classic, since: 1, summary: "Four walls and a steady pace",
		width: Side, height: Side, score: applesEaten,
		start: []stage{randomApple},
		tick:  []stage{moveSnake},
		meal:  []stage{randomApple},
		pace:  pace{first: 200 * time.Millisecond},
	},
	{
		mode: "turbo", since: 1, summary: "Faster with every apple",
		width: Side, height: Side, score: applesEaten,
		start: []stage{randomApple},
		tick:  []stage{moveSnake},
		meal:  []stage{randomApple},
		pace:  pace{first: 140 * time.Millisecond, speedUp: 2 * time.Millisecond, fastest: 70 * time.Millisecond},
	},
	{
		mode: "wrap", since: 1, summary: "No walls: out one side, in the other",
		width: Side, height: Side, score: applesEaten,
		start: []stage{openEdges, randomApple},
		tick:  []stage{crossEdges, moveSnake},
		meal:  []stage{randomApple},
		pace:  pace{first: 100 * time.Millisecond},
	},
	{
		mode: Daily, since: 1, summary: "One maze a day, the same for everyone", daily: true,
		width: Side, height: Side, score: applesEaten,
		start: []stage{buildMaze, sharedApple},
		tick:  []stage{moveSnake},
		meal:  []stage{sharedApple},
		pace:  pace{first: 160 * time.Millisecond},
	},
	{
		mode: "sprint", since: 2, summary: "25 apples, against the clock", goal: 25,
		width: Side, height: Side, score: applesEaten,
		start: []stage{randomApple},
		tick:  []stage{moveSnake},
		meal:  []stage{winAtGoal, randomApple},
		pace:  pace{first: 140 * time.Millisecond},
	},
	{
		mode: "walls", since: 2, summary: "Every second apple leaves a wall",
		width: Side, height: Side, score: applesEaten,
		start: []stage{randomApple},
		tick:  []stage{moveSnake},
		meal:  []stage{dropWall, randomApple},
		pace:  pace{first: 200 * time.Millisecond},
	},
	{
		mode: "portal", since: 2, summary: "Eat one apple, come out of the other",
		width: Side, height: Side, score: applesEaten,
		start: []stage{pairOfApples},
		tick:  []stage{pickApple, enterPortal, moveSnake},
		meal:  []stage{pairOfApples},
		pace:  pace{first: 200 * time.Millisecond},
	},
}

// newestRules returns the highest version in the tables. It equals [Rules], unless a test has added a row.
func newestRules() int {
	return max(rulesets[len(rulesets)-1].since, arenaRulesets[len(arenaRulesets)-1].since)
}

// rulesAt returns how the mode plays under a rules version, or nil if it did not exist by then.
func (m Mode) rulesAt(version int) *ruleset {
	for i := len(rulesets) - 1; i >= 0; i-- {
		if rules := &rulesets[i]; rules.mode == m && rules.since <= version {
			return rules
		}
	}
	return nil
}

func (s Setup) ruleset() (*ruleset, error) {
	if s.Rules < 1 || s.Rules > newestRules() {
		return nil, fmt.Errorf("rules version %d is unknown: this program has version %d", s.Rules, newestRules())
	}
	if rules := s.Mode.rulesAt(s.Rules); rules != nil {
		return rules, nil
	}
	if slices.Contains(Modes(), s.Mode) {
		return nil, fmt.Errorf("rules version %d has no mode %q", s.Rules, s.Mode)
	}
	return nil, unknownMode(string(s.Mode))
}

// Modes returns every mode, in the order that menus show them.
func Modes() []Mode {
	all := make([]Mode, 0, len(rulesets))
	for i := range rulesets {
		if mode := rulesets[i].mode; !slices.Contains(all, mode) {
			all = append(all, mode)
		}
	}
	return all
}

// ParseMode finds a mode by name, in any letter case.
func ParseMode(name string) (Mode, error) {
	mode := Mode(strings.ToLower(name))
	if mode.rulesAt(newestRules()) == nil {
		return "", unknownMode(name)
	}
	return mode, nil
}

func unknownMode(name string) error {
	var names []string
	for _, mode := range Modes() {
		names = append(names, string(mode))
	}
	return fmt.Errorf("there is no mode %q: choose from %s", name, strings.Join(names, ", "))
}

// latest is how the mode plays now. A mode that does not exist has a row of zeros.
func (m Mode) latest() *ruleset { return cmp.Or(m.rulesAt(newestRules()), &noRules) }

var noRules ruleset

// Summary describes the mode in a few words.
func (m Mode) Summary() string { return m.latest().summary }

// Daily reports whether everyone is meant to play the same seed each day.
func (m Mode) Daily() bool { return m.latest().daily }

// SpeedsUp reports whether the mode's ticks get shorter.
func (m Mode) SpeedsUp() bool { return m.latest().pace.speedUp > 0 }

// Goal is how many apples win a mode that is ranked by [Game.Elapsed]. It is 0 for one that is ranked by score.
func (m Mode) Goal() int { return m.latest().goal }
