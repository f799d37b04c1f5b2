package engine

import (
	"math/bits"
	"math/rand/v2"
)

// rng gives the rules their random numbers. It uses only PCG's raw output, which its
// algorithm fixes, so no Go release can change a recorded run.
type rng struct{ source rand.PCG }

// Streams keep one use of a seed from shifting another.
const (
	appleStream uint64 = iota + 1
	mazeStream
)

func newRNG(seed, stream uint64) rng { return rng{*rand.NewPCG(seed, stream)} }

// intN returns a number in [0, n) from one draw. Its bias is under n/2⁶⁴.
func (r *rng) intN(n int) int {
	high, _ := bits.Mul64(r.source.Uint64(), uint64(n))
	return int(high)
}

// cell picks uniformly among the cells that are open, in two passes.
func (r *rng) cell(width, height int, open func(Point) bool) (Point, bool) {
	count := 0
	for y := range height {
		for x := range width {
			if open(Point{x, y}) {
				count++
			}
		}
	}
	return nthCell(r.intN(count), width, height, open)
}

// nthCell skips that many open cells, in reading order, and returns the next.
func nthCell(skip, width, height int, open func(Point) bool) (Point, bool) {
	for y := range height {
		for x := range width {
			if !open(Point{x, y}) {
				continue
			}
			if skip == 0 {
				return Point{x, y}, true
			}
			skip--
		}
	}
	return Point{}, false
}
