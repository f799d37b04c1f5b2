package main

import (
	"cmp"
	"slices"
	"time"
)

// result is the figures for one load. CPU, writes and bytes are per player and second, and memory is per player.
type result struct {
	cpu                   time.Duration
	memory, writes        float64
	bytes, wireBytes      float64
	delivered             float64 // the share of ticks that arrived as frames
	lateness, keyToScreen time.Duration
	// worst is the greatest lateness of a frame while players were connecting, and worstEver the greatest at any time.
	worst, worstEver time.Duration
	// longestWait is the longest that a player waited for a first screen.
	longestWait      time.Duration
	dropped, refused int
	// inView is how many other snakes a player in the world sees.
	inView float64
	// web is what the browsers got, and bots what the bots did, in a scenario that has them.
	web, bots string
}

func (c *crowd) summarise(s *scenario, elapsed time.Duration) result {
	r := result{refused: c.refused, worst: c.worst, longestWait: c.longestWait}
	var sum tally
	for _, p := range c.players {
		p.mu.Lock()
		sum.frames += p.frames
		sum.bytes += p.bytes
		sum.wireBytes += p.wireBytes
		sum.lateness = append(sum.lateness, p.lateness...)
		r.worstEver = max(r.worstEver, p.worst)
		p.mu.Unlock()
		if p.dropped.Load() {
			r.dropped++
		}
	}
	for _, p := range c.probes {
		p.mu.Lock()
		sum.keyToScreen = append(sum.keyToScreen, p.keyToScreen...)
		p.mu.Unlock()
	}
	playerSeconds := float64(len(c.players)) * elapsed.Seconds()
	r.bytes = float64(sum.bytes) / playerSeconds
	r.wireBytes = float64(sum.wireBytes) / playerSeconds
	r.delivered = float64(sum.frames) * s.tick.Seconds() / playerSeconds
	r.lateness = percentile(99, sum.lateness)
	r.keyToScreen = percentile(99, sum.keyToScreen)
	return r
}

func percentile[T cmp.Ordered](percent int, samples []T) (value T) {
	if len(samples) == 0 {
		return value
	}
	slices.Sort(samples)
	return samples[(len(samples)-1)*percent/100]
}

// medians returns the median of each figure separately. The summaries in words are those of the last run.
func medians(runs []result) result {
	return result{
		cpu:         median(runs, func(r result) time.Duration { return r.cpu }),
		memory:      median(runs, func(r result) float64 { return r.memory }),
		writes:      median(runs, func(r result) float64 { return r.writes }),
		bytes:       median(runs, func(r result) float64 { return r.bytes }),
		wireBytes:   median(runs, func(r result) float64 { return r.wireBytes }),
		delivered:   median(runs, func(r result) float64 { return r.delivered }),
		lateness:    median(runs, func(r result) time.Duration { return r.lateness }),
		keyToScreen: median(runs, func(r result) time.Duration { return r.keyToScreen }),
		worst:       median(runs, func(r result) time.Duration { return r.worst }),
		worstEver:   median(runs, func(r result) time.Duration { return r.worstEver }),
		longestWait: median(runs, func(r result) time.Duration { return r.longestWait }),
		dropped:     median(runs, func(r result) int { return r.dropped }),
		refused:     median(runs, func(r result) int { return r.refused }),
		inView:      median(runs, func(r result) float64 { return r.inView }),
		web:         runs[len(runs)-1].web,
		bots:        runs[len(runs)-1].bots,
	}
}

func median[T cmp.Ordered](runs []result, figure func(result) T) T {
	values := make([]T, len(runs))
	for i, r := range runs {
		values[i] = figure(r)
	}
	return percentile(50, values)
}
