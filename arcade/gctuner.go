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
	minGCPercent = 30
	// usualHeadroom is how much garbage may always pile up between collections, in bytes.
	usualHeadroom = 8 << 20
	// minHeap is the runtime's own minimum heap size, which it scales by GOGC too.
	minHeap = 4 << 20

	// A surge is allocation of more than surgeRate bytes a second, as in a rush of newcomers. It ends after surgeQuietTime
	// without that. On a node that plays more than crowdedTicks a second, collecting during a surge would make ticks late,
	// so surgeHeadroom of garbage may pile up.
	surgeRate      = 8 << 20
	surgeQuietTime = 2 * time.Second
	crowdedTicks   = 2000
	surgeHeadroom  = 320 << 20

	gcTuneGap = 250 * time.Millisecond
)

// gcTuner chooses the garbage collector's percentage, GOGC.
type gcTuner struct {
	// allocated is the process's total at the last call of advise.
	allocated uint64
	// surgeEnds, surgeBytes and crowded are zero unless there is a surge.
	surgeEnds  time.Time
	surgeBytes uint64
	crowded    bool
}

// advise returns the GOGC to use, and whether to collect the garbage of a surge that has just ended. live and allocated
// are the heap's bytes, and ticks is a second's worth. It must be called every gcTuneGap.
func (t *gcTuner) advise(now time.Time, live, allocated uint64, ticks float64) (percent int, collectNow bool) {
	live = max(live, minHeap)
	fresh := allocated - t.allocated
	if float64(fresh) > surgeRate*gcTuneGap.Seconds() {
		t.surgeEnds = now.Add(surgeQuietTime)
		t.surgeBytes += fresh
		t.crowded = t.crowded || ticks > crowdedTicks
	} else if !now.Before(t.surgeEnds) {
		// A short burst is not worth a collection of its own.
		collectNow = t.surgeBytes > max(usualHeadroom, live*minGCPercent/100)
		*t = gcTuner{}
	}
	t.allocated = allocated
	headroom := uint64(usualHeadroom)
	if t.crowded {
		headroom = surgeHeadroom
	}
	return int(max(minGCPercent, 100*headroom/live)), collectNow
}

// tuneGC sets GOGC until ctx ends.
func tuneGC(ctx context.Context, pace *metrics.Pace) {
	current := 100
	original := debug.SetGCPercent(current)
	defer debug.SetGCPercent(original)
	ticker := time.NewTicker(gcTuneGap)
	defer ticker.Stop()
	var tuner gcTuner
	heap := []runtimemetrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		runtimemetrics.Read(heap)
		ticks, _ := pace.Load()
		percent, collectNow := tuner.advise(time.Now(), heap[0].Value.Uint64(), heap[1].Value.Uint64(), ticks)
		// Collect before lowering GOGC. Otherwise the next collection would start overdue, and the runtime would make every
		// goroutine stop its work to help.
		if collectNow {
			debug.FreeOSMemory()
		}
		if percent != current { // Setting GOGC stops the world.
			current = percent
			debug.SetGCPercent(percent)
		}
	}
}
