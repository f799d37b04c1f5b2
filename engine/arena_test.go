package engine

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func arenaOf(snakes ...Snake) *Arena {
	return &Arena{rules: arenaRulesets[0], snakes: snakes, fates: make([]Fate, len(snakes))}
}

// headed lays a straight snake back from its head.
func headed(x, y int, heading Direction, length int) Snake {
	step := Point{}.Toward(heading)
	return newSnake(Point{x - step.X*(length-1), y - step.Y*(length-1)}, heading, length)
}

func TestArenaCollisions(t *testing.T) {
	alive, walled := Fate{}, Fate{Tick: 1, End: EndWall}
	by := func(seat int) Fate { return Fate{Tick: 1, Killer: seat} }
	nearTail := func() []Snake { return []Snake{headed(9, 9, Right, 3), headed(10, 7, Up, 3)} }
	for name, c := range map[string]struct {
		snakes []Snake
		food   []Point
		want   []Fate
	}{
		"equals into one cell":    {[]Snake{headed(9, 9, Right, 3), headed(11, 9, Left, 3)}, nil, []Fate{by(1), by(0)}},
		"longer into one cell":    {[]Snake{headed(9, 9, Right, 4), headed(11, 9, Left, 3)}, nil, []Fate{alive, by(0)}},
		"equals swap cells":       {[]Snake{headed(9, 9, Right, 3), headed(10, 9, Left, 3)}, nil, []Fate{by(1), by(0)}},
		"longer swaps cells":      {[]Snake{headed(9, 9, Right, 3), headed(10, 9, Left, 4)}, nil, []Fate{by(1), alive}},
		"longer into a neck":      {[]Snake{headed(9, 9, Right, 8), headed(10, 9, Up, 3)}, nil, []Fate{by(1), alive}},
		"into a tail that leaves": {nearTail(), nil, []Fate{alive, alive}},
		"into a tail that stays":  {nearTail(), []Point{{10, 6}}, []Fate{by(1), alive}},
		"into one that is dying":  {[]Snake{headed(9, 1, Right, 3), headed(10, 0, Up, 3)}, nil, []Fate{by(1), walled}},
		"three into one cell": {[]Snake{headed(9, 9, Right, 3), headed(11, 9, Left, 5), headed(10, 8, Down, 4)}, nil,
			[]Fate{by(1), alive, by(1)}},
	} {
		a := arenaOf(c.snakes...)
		a.food = c.food
		a.Step([MaxSnakes]Direction{})
		if !slices.Equal(a.fates, c.want) {
			t.Errorf("%s: got %v, want %v", name, a.fates, c.want)
		}
	}
}

func TestADeadSnakeLeavesFood(t *testing.T) {
	a := arenaOf(headed(10, 0, Up, 5), headed(20, 9, Up, 3))
	a.Step([MaxSnakes]Direction{})
	if !slices.Equal(a.Food(), []Point{{10, 0}, {10, 2}, {10, 4}}) {
		t.Errorf("the food is at %v", a.Food())
	}
}

func TestStartsAreSymmetric(t *testing.T) {
	for n := 2; n <= MaxSnakes; n++ {
		a, _ := NewArena(Rules, n, uint64(n))
		for _, s := range a.snakes {
			image := Point{ArenaWidth - 1 - s.Head().X, s.Head().Y}
			if n%2 == 0 {
				image.Y = ArenaHeight - 1 - image.Y
			}
			if !slices.ContainsFunc(a.snakes, func(other Snake) bool { return other.Head() == image }) {
				t.Errorf("of %d snakes, none faces the one at %v", n, s.Head())
			}
		}
	}
	if _, err := NewArena(Rules, 7, 0); err == nil {
		t.Error("seven snakes were seated")
	}
}

func TestSeatOrderNeverChangesAResultAndEveryRoundEnds(t *testing.T) {
	kills := 0
	rapid.Check(t, func(t *rapid.T) {
		a, _ := NewArena(Rules, rapid.IntRange(2, MaxSnakes).Draw(t, "snakes"), rapid.Uint64().Draw(t, "seed"))
		order := rapid.Permutation([]int{0, 1, 2, 3, 4, 5}[:a.Seats()]).Draw(t, "order")
		b := a.Clone()
		for seat, moved := range order {
			b.snakes[moved] = a.snakes[seat].clone()
		}
		whim := newRNG(rapid.Uint64().Draw(t, "whim"), 0)
		for !a.Over() {
			var turns, movedTurns [MaxSnakes]Direction
			for seat, moved := range order {
				// Crowding the middle makes for many collisions.
				cost := func(d Direction) int {
					p := a.snakes[seat].Head().Toward(d)
					return map[bool]int{true: 100}[a.Blocked(p)] - a.Ring(p) + whim.intN(4)
				}
				turns[seat] = slices.MinFunc(directions, func(x, y Direction) int { return cmp.Compare(cost(x), cost(y)) })
				movedTurns[moved] = turns[seat]
			}
			a.Step(turns)
			b.Step(movedTurns)
			if a.tick > a.rules.firstRingTick+a.rules.ringTicks*ArenaHeight/2+1 {
				t.Fatal("the round goes on")
			}
		}
		for seat, moved := range order {
			want := a.fates[seat]
			if want.Tick > 0 && want.End == "" {
				want.Killer = order[want.Killer]
				kills++
			}
			if b.fates[moved] != want || !slices.Equal(bodyOf(&a.snakes[seat]), bodyOf(&b.snakes[moved])) {
				t.Fatalf("seat %d ended as %v, but as %v in seat %d", seat, want, b.fates[moved], moved)
			}
		}
	})
	if kills == 0 {
		t.Error("no snakes ever met")
	}
}

func TestAnArenaPlaysByItsOwnVersion(t *testing.T) {
	released := arenaRulesets
	t.Cleanup(func() { arenaRulesets = released })
	arenaRulesets = append(slices.Clone(released), arenaRuleset{since: Rules + 1, firstRingTick: 1, ringTicks: 25})
	for version, want := range map[int]int{Rules: 0, Rules + 1: 1} {
		a, err := NewArena(version, 2, 1)
		if err != nil {
			t.Fatal(err)
		}
		a.Step([MaxSnakes]Direction{})
		if taken, _ := a.Rings(); taken != want {
			t.Errorf("under version %d the walls have taken %d rings, want %d", version, taken, want)
		}
	}
}
