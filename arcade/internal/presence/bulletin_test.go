package presence

import (
	"fmt"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/zone"
)

func TestNewsReachesEveryMenuButNotAllAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const menus = 2010
		roster, woken := NewRoster(Options{Metrics: metrics.New()}), new(atomic.Int32)
		for range menus {
			roster.Add(Arrival{}, identity.Self{}, nil).Waker.OnWake(func() { woken.Add(1) })
		}
		roster.PostSettings("welcome", "", zone.Zone{})
		if woken.Load() != wokenAtOnce {
			t.Errorf("%d were woken at once, want %d", woken.Load(), wokenAtOnce)
		}
		time.Sleep(time.Second)
		if woken.Load() != menus {
			t.Errorf("%d were woken within a second, want %d", woken.Load(), menus)
		}
	})
}

func TestArrivalsWakeMenusAtARateThatDoesNotGrowWithTheCrowd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const menus, lasts = 2000, 4 * time.Minute
		roster, woken := NewRoster(Options{Metrics: metrics.New()}), new(atomic.Int32)
		arrive := func(name string) {
			waker := roster.Add(Arrival{}, identity.Self{Name: name, Settings: identity.DefaultSettings()}, nil).Waker
			waker.OnWake(func() {
				woken.Add(1)
				waker.Rearm()
			})
		}
		for i := range menus {
			arrive(fmt.Sprint("idle", i))
		}
		for end := time.Now().Add(lasts); time.Now().Before(end); time.Sleep(2 * time.Second) {
			arrive(time.Now().Format(time.TimeOnly))
			roster.UpdateBulletin(News{})
		}
		if perSecond := float64(woken.Load()) / lasts.Seconds(); perSecond > 1.1*menusPerSecond {
			t.Errorf("%.0f menus were woken each second", perSecond)
		}
		if listed := len(roster.Bulletin().Crowd.People); listed < menus+90 {
			t.Errorf("only %d are listed", listed)
		}
	})
}

func TestAModeratorsActReachesTheMenusOfACrowdAtOnce(t *testing.T) {
	roster := NewRoster(Options{Metrics: metrics.New()})
	var last *Visitor
	for i := range 5000 {
		self := identity.Self{Name: fmt.Sprint("p", i), Settings: identity.DefaultSettings()}
		last = roster.Add(Arrival{}, self, nil)
	}
	roster.UpdateBulletin(News{})
	restricted := *last.Self()
	restricted.Restricted = "rude"
	last.UpdateInbox(func(inbox *Inbox) { inbox.Self = &restricted })
	roster.NamesChanged(map[string]bool{restricted.Name: true})
	roster.UpdateBulletin(News{})
	if roster.Bulletin().Crowd.Unlisted != 1 {
		t.Error("the restricted player is still named")
	}
}
