package botcheck

import (
	"fmt"

	"arcade.example/snake/engine"
)

// A cycle is a loop of at least minLoop cells, driven twice over while eating.
const (
	minLoop       = 100
	minLoopApples = 2
)

// loopFinder finds the longest time for which the head retraces one loop.
type loopFinder struct {
	width            int
	visited          []int // for each cell, 1 + the tick of the head's last visit, or 0
	current, longest loop
}

func newLoopFinder(game *engine.Game) *loopFinder {
	width, height := game.Size()
	return &loopFinder{width: width, visited: make([]int, width*height)}
}

// loop is a closed path of some cells, which the head has retraced for repeated steps.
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
