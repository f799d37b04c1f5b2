package game

import "math/rand/v2"

// Seeds is the source of all chance in games: it seeds each run, match, world and bot. Many goroutines call it.
// A seed is published with its run, so one seed must give away no other. Tests pass a source that repeats itself.
type Seeds func() uint64

// NewRand returns a generator for one goroutine, or for whoever holds one lock.
func (next Seeds) NewRand() *rand.Rand { return rand.New(rand.NewPCG(next(), next())) }
