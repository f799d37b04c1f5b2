package presence

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/metrics"
)

func TestNewsReachesEveryMenuButNotAllAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const menus = 2010
		roster, woken := NewRoster(Options{Metrics: metrics.New()}), new(atomic.Int32)
		for range menus {
			roster.Add(identity.Actor{}, identity.Self{}, nil).Waker.OnWake(func() { woken.Add(1) })
		}
		roster.PostSettings("welcome", "")
		if woken.Load() != wokenAtOnce {
			t.Errorf("%d were woken at once, want %d", woken.Load(), wokenAtOnce)
		}
		time.Sleep(time.Second)
		if woken.Load() != menus {
			t.Errorf("%d were woken within a second, want %d", woken.Load(), menus)
		}
	})
}
