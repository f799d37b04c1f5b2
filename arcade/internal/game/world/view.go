package world

import (
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/engine"
)

// The most cells that anyone sees, in any window.
const (
	ViewWidth  = 30
	ViewHeight = 22
)

// View is what one viewer sees of a member's surroundings. It is theirs to keep from tick to tick.
type View struct {
	Width, Height int
	// Corner is the field's cell at the top left.
	Corner engine.Point
	Cells  [ViewWidth * ViewHeight]engine.Cell

	Tick int
	// Due is when to look again.
	Due time.Time
	// ID is 0 while the member has no snake. Head, and the Marker if they have one, are places in the view.
	ID           engine.SnakeID
	Head, Marker engine.Point
	HasMarker    bool
	Status
}

// Status is what a view shows in words.
type Status struct {
	Length, Rank int
	Alive, Left  bool
	// Killer is who they ran into, and empty if that was themselves.
	Killer    string
	Standings *Standings
	// Field is the whole field's size.
	Field engine.Point
}

// Look brings a view up to date. Only the member themselves may give a marker.
func (m *Member) Look(v *View, marker solo.Marker) {
	w := m.world
	w.mu.RLock()
	defer w.mu.RUnlock()
	width, height := w.field.Size()
	v.Tick, v.Due, v.ID, v.HasMarker = w.field.Tick(), w.due.Add(m.delay()), m.id, false
	v.Status = Status{Length: m.length, Rank: m.rank, Alive: m.id != 0, Left: m.left,
		Standings: w.standings, Field: engine.Point{X: width, Y: height}}
	if m.killer != nil && m.killer != m {
		v.Killer = m.killer.name()
	}
	heading := engine.Straight
	if v.Alive {
		heading = w.field.Snake(m.id).Heading()
	}
	v.follow(w.field, m.head, heading)
	marker = m.delayed(marker)
	if v.Alive && marker.Lead() > 0 {
		v.HasMarker, v.Marker = true, marker.Cell(v.Head, heading, v.Tick, w.field.Boosted(m.id), m.turns)
	}
	w.field.Copy(v.Cells[:v.Width*v.Height], v.Corner, v.Width)
}

// follow keeps still until the head nears an edge, and then jumps. A view that slid would be sent whole for each tick.
func (v *View) follow(field *engine.World, head engine.Point, heading engine.Direction) {
	step := engine.Point{}.Toward(heading)
	v.Head = field.Wrap(engine.Point{X: head.X - v.Corner.X, Y: head.Y - v.Corner.Y})
	if !inSight(v.Head.X, step.X, v.Width) || !inSight(v.Head.Y, step.Y, v.Height) {
		v.Head = engine.Point{X: afterJump(step.X, v.Width), Y: afterJump(step.Y, v.Height)}
		v.Corner = field.Wrap(engine.Point{X: head.X - v.Head.X, Y: head.Y - v.Head.Y})
	}
}

// A view shows at least so many cells ahead of the head and on its other sides, or a part of its size if that is less.
const (
	leastAhead = 7
	leastAside = 3
)

// inSight is for one axis, along which the head takes a step of -1, 0 or +1.
func inSight(head, step, size int) bool {
	before, after := min(leastAside, size/5), min(leastAside, size/5)
	if step > 0 {
		after = min(leastAhead, size/2)
	} else if step < 0 {
		before = min(leastAhead, size/2)
	}
	return head >= before && head < size-after
}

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

// NameOf is empty for a snake that has gone.
func (m *Member) NameOf(id engine.SnakeID) string {
	m.world.mu.RLock()
	defer m.world.mu.RUnlock()
	if members := m.world.members; int(id) < len(members) && members[id] != nil {
		return members[id].name()
	}
	return ""
}
