// Package botcheck looks for signs that a program played a run. Each sign is a
// sentence that a moderator can check against the replay and its evidence.
package botcheck

import (
	"fmt"
	"slices"

	"arcade.example/snake/arcade/internal/play"
	"arcade.example/snake/engine"
)

const (
	// Keys are too steady when steadyPercent of at least minTurns fall within steadyMS.
	steadyMS      = 10
	steadyPercent = 80
	minTurns      = 10
	// A long run is also judged in stretches, in case a program played part of it.
	stretch = 40

	// A cycle is a loop of at least minLoop cells, driven twice over while eating.
	minLoop       = 100
	minLoopApples = 2
)

// Flags returns the signs in a run, if any.
func Flags(result play.Result) ([]string, error) {
	replay, err := engine.NewReplay(result.Record)
	if err != nil {
		return nil, err
	}
	var (
		keys  []key
		loops = newLoopFinder(replay.Game())
		turns = result.Record.Turns
	)
	for i := 0; !replay.Done(); replay.Step() {
		game := replay.Game()
		loops.visit(game)
		if i < len(turns) && turns[i].Tick == game.Tick()+1 {
			// The key that starts a run starts the clock too, so it has no phase.
			if game.Tick() > 0 && i < len(result.Evidence.Turns) {
				keys = append(keys, key{result.Evidence.Turns[i], int(game.Interval().Milliseconds())})
			}
			i++
		}
	}
	return slices.DeleteFunc([]string{steadiness(keys), loops.flag()}, func(flag string) bool { return flag == "" }), nil
}

type key struct {
	play.Timing
	tickMS int
}

func steadiness(keys []key) string {
	if steady, spread := steadiest(keys); steady == len(keys) && steady >= minTurns {
		return fmt.Sprintf("all %d turns came within %d ms of each other's phase", steady, spread)
	} else if len(keys) >= minTurns && steady*100 >= len(keys)*steadyPercent {
		return fmt.Sprintf("%d of %d turns came within %d ms of each other's phase", steady, len(keys), spread)
	}
	for first := 0; first+stretch <= len(keys); first += stretch / 2 {
		if steady, spread := steadiest(keys[first : first+stretch]); steady*100 >= stretch*steadyPercent {
			return fmt.Sprintf("%d of %d turns in a row, from about turn %d, came within %d ms of each other's phase",
				steady, stretch, first+1, spread)
		}
	}
	return ""
}

// steadiest finds the most keys whose phases lie within steadyMS. It looks at
// arrival times, which a client cannot blur by faking its round trip, and at
// those less the round trip, which hold still as the tick changes length.
func steadiest(keys []key) (count, spread int) {
	for _, trips := range []int{0, 1} {
		var phases []int
		for _, k := range keys {
			phase := ((k.PhaseMS-trips*k.RoundTripMS)%k.tickMS + k.tickMS) % k.tickMS
			// The end of one tick is next to the start of another.
			phases = append(phases, phase, phase-k.tickMS)
		}
		slices.Sort(phases)
		for first, last := 0, 0; last < len(phases); last++ {
			for phases[last]-phases[first] > steadyMS {
				first++
			}
			if last-first+1 > count {
				count, spread = last-first+1, max(1, phases[last]-phases[first])
			}
		}
	}
	return count, spread
}

// loopFinder follows the head for the longest time that it retraces one loop.
type loopFinder struct {
	width            int
	visited          []int // for each cell, tick + 1
	current, longest loop
}

func newLoopFinder(game *engine.Game) *loopFinder {
	width, height := game.Size()
	return &loopFinder{width: width, visited: make([]int, width*height)}
}

type loop struct{ cells, repeated, startLength, apples int }

func (l loop) isCycle() bool {
	return l.cells >= minLoop && l.repeated >= l.cells && l.apples >= minLoopApples
}

func (f *loopFinder) visit(game *engine.Game) {
	head, length := game.Snake().Head(), game.Snake().Len()
	cell := head.Y*f.width + head.X
	last := f.visited[cell]
	f.visited[cell] = game.Tick() + 1
	if gap := game.Tick() + 1 - last; last == 0 || gap != f.current.cells {
		f.current = loop{cells: gap, startLength: length}
		return
	}
	f.current.repeated++
	f.current.apples = length - f.current.startLength
	if f.current.isCycle() && f.current.repeated > f.longest.repeated {
		f.longest = f.current
	}
}

func (f *loopFinder) flag() string {
	if f.longest.cells == 0 {
		return ""
	}
	return fmt.Sprintf("the snake drove the same loop of %d cells %d times without a slip",
		f.longest.cells, 1+f.longest.repeated/f.longest.cells)
}
