package term

import (
	"cmp"
	"slices"
	"sync"
)

// maxEdits is how many edits are listed before a snapshot replaces the list. No game's tick makes so many.
const maxEdits = 128

// edit is a cell's index, and what it held before.
type edit struct {
	at  int32
	was cell
}

// changes records what the terminal still shows where the canvas has changed since the last frame. A second canvas
// for each player would cost 8 KB, so a few changes are kept as a list, and many as a snapshot from a shared pool.
type changes struct {
	edits []edit
	// snapshot, if set, is every cell that the terminal shows, and edits is empty.
	snapshot *[]cell
}

var snapshotPool = sync.Pool{New: func() any { return new([]cell) }}

// put changes a cell, and records what it held.
func (c *Canvas) put(i int, to cell) {
	if c.cells[i] == to {
		return
	}
	if len(c.edits) == maxEdits {
		c.shown()
	}
	if c.snapshot == nil {
		c.edits = append(c.edits, edit{int32(i), c.cells[i]})
	}
	c.cells[i] = to
}

// shown returns every cell that the terminal shows. From then until the next frame, c.cells may be written without put.
func (c *Canvas) shown() []cell {
	if c.snapshot == nil {
		c.snapshot = snapshotPool.Get().(*[]cell)
		*c.snapshot = append((*c.snapshot)[:0], c.cells...)
		for _, e := range slices.Backward(c.edits) {
			(*c.snapshot)[e.at] = e.was
		}
		c.edits = c.edits[:0]
	}
	return *c.snapshot
}

// takeChanges calls changed for each cell that differs from what the terminal shows, in reading order.
// It then forgets the changes.
func (c *Canvas) takeChanges(changed func(i int, was cell)) {
	if c.snapshot != nil {
		for i, was := range *c.snapshot {
			if was != c.cells[i] {
				changed(i, was)
			}
		}
		snapshotPool.Put(c.snapshot)
	}
	slices.SortStableFunc(c.edits, func(a, b edit) int { return cmp.Compare(a.at, b.at) })
	for n, e := range c.edits {
		// Only the first edit of a cell holds what the terminal shows.
		first := n == 0 || c.edits[n-1].at != e.at
		if first && e.was != c.cells[e.at] {
			changed(int(e.at), e.was)
		}
	}
	c.changes = changes{edits: c.edits[:0]}
}
