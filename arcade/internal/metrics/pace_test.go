package metrics

import (
	"math"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyLastingLatenessPutsANodeBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const ms = time.Millisecond
		m := New()
		for _, spell := range []struct {
			name       string
			players    int
			lasts      time.Duration
			late       time.Duration
			wantBehind bool
		}{
			{"a few players on a busy machine", 5, 10 * time.Second, 200 * ms, false},
			{"a crowd", 2000, 10 * time.Second, 2 * ms, false},
			{"a garbage collection", 2000, 300 * ms, 80 * ms, false},
			{"a little late", 2000, 10 * time.Second, 15 * ms, false},
			{"too many", 3000, time.Second, 30 * ms, true},
			{"a moment's relief", 3000, time.Second, 2 * ms, true},
			{"caught up", 3000, 4 * time.Second, 2 * ms, false},
			{"too many again", 3000, 10 * time.Second, 200 * ms, true},
			{"everyone left", 0, 20 * time.Second, 0, false},
		} {
			for range spell.lasts / (100 * ms) {
				time.Sleep(100 * ms)
				for range spell.players {
					m.ObserveTick(time.Now(), spell.late)
				}
			}
			ticks, behind := m.Pace.Load()
			if behind != spell.wantBehind {
				t.Errorf("%s: behind is %v", spell.name, behind)
			}
			if want := 10 * float64(spell.players); spell.lasts >= 10*time.Second && math.Abs(ticks-want) > 2+want/20 {
				t.Errorf("%s: %.0f ticks a second, want about %.0f", spell.name, ticks, want)
			}
		}
	})
}
