package game

import (
	"testing"
	"time"
)

func TestWhenALiveGameIsLookedAtNext(t *testing.T) {
	const ms = time.Millisecond
	now := time.Now()
	for name, c := range map[string]struct {
		due  time.Time
		wait time.Duration
	}{
		"a tick to come":              {now.Add(70 * ms), 70 * ms},
		"no tick, as in a pause":      {time.Time{}, 200 * ms},
		"a long break between rounds": {now.Add(2 * time.Second), 200 * ms},
		"a tick that is just late":    {now, 4 * ms},
		"a tick that is later":        {now.Add(-30 * ms), 30 * ms},
		"a game that has stopped":     {now.Add(-time.Hour), 200 * ms},
	} {
		if wait := NextPoll(now, c.due).Sub(now); wait != c.wait {
			t.Errorf("%s: it waits %v, want %v", name, wait, c.wait)
		}
	}
}
