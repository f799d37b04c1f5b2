package world

import (
	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

// The most cells that anyone sees, in any window.
const (
	ViewWidth  = 30
	ViewHeight = 22
)

// A view shows at least so many cells ahead of the head and on its other sides, or a part of its size if that is less.
const (
	leastAhead = 7
	leastAside = 3
)

// camera chooses the part of the field that one viewer sees.
type camera struct {
	size game.Size
	// corner is the field's cell at the top left.
	corner engine.Point
}

// follow returns where a head is in the view. The view keeps still until the head nears an edge, and then jumps:
// one that slid would be sent whole for each tick.
func (c *camera) follow(field *engine.World, head engine.Point, heading engine.Direction) engine.Point {
	step := engine.Point{}.Toward(heading)
	inView := field.Wrap(engine.Point{X: head.X - c.corner.X, Y: head.Y - c.corner.Y})
	if clearOfEdges(inView.X, step.X, c.size.Width) && clearOfEdges(inView.Y, step.Y, c.size.Height) {
		return inView
	}
	inView = engine.Point{X: afterJump(step.X, c.size.Width), Y: afterJump(step.Y, c.size.Height)}
	c.corner = field.Wrap(engine.Point{X: head.X - inView.X, Y: head.Y - inView.Y})
	return inView
}

// clearOfEdges is for one axis, along which the head takes a step of -1, 0 or +1.
func clearOfEdges(head, step, size int) bool {
	before := min(leastAside, size/5)
	after := before
	if step > 0 {
		after = min(leastAhead, size/2)
	} else if step < 0 {
		before = min(leastAhead, size/2)
	}
	return head >= before && head < size-after
}

// afterJump is where the head goes along one axis, so that the most of the view lies ahead of it.
func afterJump(step, size int) int {
	behind := min(leastAside+1, size/5)
	switch step {
	case +1:
		return behind
	case -1:
		return size - 1 - behind
	}
	return size / 2
}
