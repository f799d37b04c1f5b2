package term

import (
	"cmp"
	"slices"
	"sync"
)

// maxEdits is more than a tick of any game makes.
const maxEdits = 128

// edit is a cell's index, and what it held before.
type edit struct {
	at  int32
	was cell
}

// changes remember what the terminal shows wherever the canvas may differ, until the next frame. A second canvas
// for each player would cost 8 KB, so a tick's few cells are listed, and a whole copy is only borrowed.
type changes struct {
	edits []edit
	// whole, if set, stands in for the edits.
	whole *[]cell
}

var spareCopies = sync.Pool{New: func() any { return new([]cell) }}

// put is the one way that a single cell changes.
func (c *Canvas) put(i int, to cell) {
	if c.cells[i] == to {
		return
	}
	if len(c.edits) == maxEdits {
		c.shown()
	}
	if c.whole == nil {
		c.edits = append(c.edits, edit{int32(i), c.cells[i]})
	}
	c.cells[i] = to
}

// shown returns all that the terminal shows. Until the next frame, cells may be written without put.
func (c *Canvas) shown() []cell {
	if c.whole == nil {
		c.whole = spareCopies.Get().(*[]cell)
		*c.whole = append((*c.whole)[:0], c.cells...)
		for _, e := range slices.Backward(c.edits) {
			(*c.whole)[e.at] = e.was
		}
		c.edits = c.edits[:0]
	}
	return *c.whole
}

// takeChanges reports each cell that differs from what was shown, in reading order, and takes them as shown.
func (c *Canvas) takeChanges(changed func(i int, was cell)) {
	if c.whole != nil {
		for i, was := range *c.whole {
			if was != c.cells[i] {
				changed(i, was)
			}
		}
		spareCopies.Put(c.whole)
	}
	slices.SortStableFunc(c.edits, func(a, b edit) int { return cmp.Compare(a.at, b.at) })
	for n, e := range c.edits {
		if first := n == 0 || c.edits[n-1].at != e.at; first && e.was != c.cells[e.at] {
			changed(int(e.at), e.was)
		}
	}
	c.changes = changes{edits: c.edits[:0]}
}
