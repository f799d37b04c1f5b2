package arcade

import (
	"testing"
	"time"
)

func TestGarbagePilesUpOnlyDuringASurgeOnACrowdedNode(t *testing.T) {
	const mb = 1 << 20
	var (
		tuner     gcTuner
		now       = time.Unix(1, 0)
		allocated uint64
	)
	for _, spell := range []struct {
		name                   string
		seconds                int
		live, garbagePerSecond uint64
		ticks                  float64
		wantPercent, wantEnds  int
	}{
		{"empty", 5, 0, 0, 0, 200, 0},
		{"a crowd plays", 5, 160 * mb, 2 * mb, 30_000, 30, 0},
		{"newcomers rush in beside it", 5, 160 * mb, 30 * mb, 30_000, 200, 0},
		{"a lull in the rush", 1, 160 * mb, 0, 30_000, 200, 0},
		{"they are in", 5, 160 * mb, 2 * mb, 30_000, 30, 1},
		{"a burst", 1, 160 * mb, 10 * mb, 30_000, 200, 0},
		{"after the burst", 5, 160 * mb, 0, 30_000, 30, 0},
		{"a surge beside a few games", 5, 40 * mb, 30 * mb, 500, 30, 0},
		{"it ends", 5, 40 * mb, 0, 500, 30, 1},
	} {
		percent, ends := 0, 0
		for range time.Duration(spell.seconds) * time.Second / gcTuneGap {
			now, allocated = now.Add(gcTuneGap), allocated+spell.garbagePerSecond/uint64(time.Second/gcTuneGap)
			var ended bool
			percent, ended = tuner.advise(now, spell.live, allocated, spell.ticks)
			if ended {
				ends++
			}
		}
		if percent != spell.wantPercent || ends != spell.wantEnds {
			t.Errorf("%s: GOGC is %d and it cleared up %d times, want %d and %d",
				spell.name, percent, ends, spell.wantPercent, spell.wantEnds)
		}
	}
}
