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
			roster.Add(identity.Actor{}, identity.Self{}, Connection{}).Wake.AnswerWith(func() { woken.Add(1) })
		}
		if roster.PostSettings("welcome", ""); woken.Load() != wokenAtOnce {
			t.Errorf("%d were woken at once, want %d", woken.Load(), wokenAtOnce)
		}
		if time.Sleep(time.Second); woken.Load() != menus {
			t.Errorf("%d were woken within a second, want %d", woken.Load(), menus)
		}
	})
}
