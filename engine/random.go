package engine

import (
	"math/bits"
	"math/rand/v2"
)

// dice are the rules' random numbers. They use only PCG's raw output, which its
// algorithm fixes, so no Go release can change a recorded run.
type dice struct{ source rand.PCG }

// Streams keep one use of a seed from shifting another.
const (
	appleStream uint64 = iota + 1
	mazeStream
)

func newDice(seed, stream uint64) dice { return dice{*rand.NewPCG(seed, stream)} }

// below returns a number in [0, n) from one draw. Its bias is under n/2⁶⁴.
func (d *dice) below(n int) int {
	high, _ := bits.Mul64(d.source.Uint64(), uint64(n))
	return int(high)
}

// cell picks uniformly among the cells that are open, in two passes.
func (d *dice) cell(width, height int, open func(Point) bool) (Point, bool) {
	count := 0
	for i := range width * height {
		if open(Point{i % width, i / width}) {
			count++
		}
	}
	skip := d.below(count)
	for i := range width * height {
		if p := (Point{i % width, i / width}); open(p) {
			if skip == 0 {
				return p, true
			}
			skip--
		}
	}
	return Point{}, false
}
