package engine

import (
	"slices"
	"strings"
	"testing"
	"time"
)

// register adds a row for the length of a test.
func register(t *testing.T, rules ruleset) {
	released := rulesets
	rulesets = append(slices.Clone(released), rules)
	t.Cleanup(func() { rulesets = released })
}

func TestRulesetsAreInOrderUpToRules(t *testing.T) {
	inOrder := slices.IsSortedFunc(rulesets, func(a, b ruleset) int { return a.since - b.since })
	if !inOrder || newestRules() != Rules {
		t.Errorf("in order: %v; the last row is since version %d, and Rules is %d", inOrder, newestRules(), Rules)
	}
}

func TestVersionsLiveSideBySide(t *testing.T) {
	const next = Rules + 1
	modes := Modes()
	changed := *Classic.rulesAt(Rules)
	changed.since, changed.summary = next, "No walls after all"
	changed.start, changed.tick = []stage{openEdges, randomApple}, []stage{crossEdges, moveSnake}
	register(t, changed)

	checkPinnedRuns(t)
	for setup, crashes := range map[Setup]bool{
		{1, Classic, 1}: true, {next, Classic, 1}: false,
		{1, "turbo", 1}: true, {next, "turbo", 1}: true, // carried over
	} {
		intoTheWall := Record{Setup: setup, LastTick: 10, End: EndWall}
		if _, err := intoTheWall.Score(); (err == nil) != crashes {
			t.Errorf("%+v: going straight on gave %v", setup, err)
		}
	}
	if !slices.Equal(Modes(), modes) || Classic.Summary() != changed.summary {
		t.Errorf("the modes are %v, and classic is %q", Modes(), Classic.Summary())
	}
	if _, err := NewGame(Setup{next + 1, Classic, 1}); err == nil {
		t.Error("a version yet to come was played")
	}
}

func TestAModeBringsItsOwnStagesSizeAndScoring(t *testing.T) {
	const next, goal = Rules + 1, 30
	finish := func(g *Game) {
		if g.eaten == goal {
			g.end = EndWin
		}
	}
	ticksToWin := func(g *Game) int {
		if g.end != EndWin {
			return 0
		}
		return g.tick
	}
	register(t, ruleset{
		mode: "dash", since: next, width: 31, height: 8, score: ticksToWin,
		start: []stage{randomApple},
		tick:  []stage{moveSnake},
		meal:  []stage{finish, randomApple},
		pace:  pace{first: time.Second, speedUp: time.Millisecond},
	})

	if mode, err := ParseMode("DASH"); err != nil || !slices.Contains(Modes(), mode) {
		t.Fatalf("got %q, %v, and the modes are %v", mode, err, Modes())
	}
	setup := Setup{next, "dash", 1}
	g, _ := NewGame(setup)
	if width, height := g.Size(); width != 31 || height != 8 || g.snake.Head() != (Point{15, 4}) {
		t.Errorf("the board is %d by %d, with the head at %v", width, height, g.snake.Head())
	}
	farthest := 0
	r := record(g, setup, MaxTicks, func(g *Game) Direction {
		farthest = max(farthest, g.apple.X)
		return alongCycle(g)
	})
	if score, err := r.Score(); err != nil || r.End != EndWin || score != r.LastTick || farthest < Side {
		t.Errorf("%s at tick %d scores %d, %v; apples reached column %d", r.End, r.LastTick, score, err, farthest)
	}
	if _, shown := g.Apple(); shown || g.Interval() != time.Second-goal*time.Millisecond {
		t.Errorf("at the finish, apple shown: %v, and a tick takes %v", shown, g.Interval())
	}
	if _, err := NewGame(Setup{Rules, "dash", 1}); err == nil || !strings.Contains(err.Error(), "has no mode") {
		t.Errorf("under a version from before the mode, got %v", err)
	}
}

func TestStagesFitAnyBoard(t *testing.T) {
	const width, height = 27, 16
	register(t, ruleset{
		mode: "oblong", since: Rules, width: width, height: height, score: applesEaten,
		start: []stage{buildMaze, openEdges, sharedApple},
		tick:  []stage{crossEdges, moveSnake},
		meal:  []stage{sharedApple},
	})
	for seed := range uint64(200) {
		g := newTestGame(t, "oblong", seed)
		checkMaze(t, g, 12)
		if !g.free(g.apple) {
			t.Fatalf("seed %d: the apple is at %v", seed, g.apple)
		}
		start := g.snake.Head()
		for _, d := range strings.Repeat("R", width) + strings.Repeat("D", height) {
			g.Step(Direction(d))
		}
		if g.end != "" || g.snake.Head() != start {
			t.Fatalf("seed %d: once round each way ends at %v with %q", seed, g.snake.Head(), g.end)
		}
	}
}
