package arcade

import (
	"context"
	"runtime/debug"
	runtimemetrics "runtime/metrics"
	"time"

	"arcade.example/snake/arcade/internal/metrics"
)

const (
	// Players hold their memory for long and make little garbage, so the heap need not double between collections.
	leastPercent = 30
	usualRoom    = 8 << 20
	// leastHeap is the runtime's own, which it also scales by the percentage.
	leastHeap = 4 << 20

	// A surge is garbage at surgeRate a second, as from a rush of newcomers. On a node that plays
	// crowdedTicks a second, a collection on top of that would make them late, so surgeRoom may pile up.
	surgeRate    = 8 << 20
	surgeLinger  = 2 * time.Second
	crowdedTicks = 2000
	surgeRoom    = 320 << 20

	collectorGap = 250 * time.Millisecond
)

// collector decides when garbage is collected.
type collector struct {
	allocated uint64
	// These are zero unless there is a surge.
	surgeEnds  time.Time
	surgeBytes uint64
	crowded    bool
}

// advise returns the GOGC for now, and whether to clear up after a surge. It must be called every collectorGap.
func (c *collector) advise(now time.Time, live, allocated uint64, ticks float64) (percent int, clearUp bool) {
	live = max(live, leastHeap)
	if fresh := allocated - c.allocated; float64(fresh) > surgeRate*collectorGap.Seconds() {
		c.surgeEnds, c.surgeBytes = now.Add(surgeLinger), c.surgeBytes+fresh
		c.crowded = c.crowded || ticks > crowdedTicks
	} else if !now.Before(c.surgeEnds) {
		// A short burst is not worth a collection of its own.
		clearUp = c.surgeBytes > max(usualRoom, live*leastPercent/100)
		*c = collector{}
	}
	c.allocated = allocated
	room := uint64(usualRoom)
	if c.crowded {
		room = surgeRoom
	}
	return int(max(leastPercent, 100*room/live)), clearUp
}

// steerCollector sets GOGC until ctx ends.
func steerCollector(ctx context.Context, pace *metrics.Pace) {
	current := 100
	defer debug.SetGCPercent(debug.SetGCPercent(current))
	ticker := time.NewTicker(collectorGap)
	defer ticker.Stop()
	var c collector
	heap := []runtimemetrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		runtimemetrics.Read(heap)
		ticks, _ := pace.Load()
		percent, clearUp := c.advise(time.Now(), heap[0].Value.Uint64(), heap[1].Value.Uint64(), ticks)
		// This comes first, or the next collection would begin overdue, and have every goroutine drop its work to help.
		if clearUp {
			debug.FreeOSMemory()
		}
		if percent != current { // setting it stops the world
			current = percent
			debug.SetGCPercent(percent)
		}
	}
}
