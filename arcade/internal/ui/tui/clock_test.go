package tui

import (
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"
)

type tickFunc func()

func (f tickFunc) tick(alarmNumber) { f() }

func TestEveryTickIsOnTimeThoughOthersAreStuck(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const players, ticks = 300, 10
		random, clock, start := rand.New(rand.NewPCG(1, 2)), NewClock(), time.Now()
		played, stuck := make(chan time.Duration, players*ticks), make(chan struct{})
		defer close(stuck)
		for player := range players {
			due, left := start.Add(time.Duration(random.IntN(40))*time.Millisecond/2), ticks
			var tick tickFunc
			tick = func() {
				played <- time.Since(due)
				left--
				if left > 0 {
					due = due.Add(time.Duration(70+player%3*30) * time.Millisecond)
					clock.schedule(due, tick, anyAlarm)
				}
				if player%2 == 0 { // in a write that the client does not read
					<-stuck
				}
			}
			clock.schedule(due, tick, anyAlarm)
		}
		time.Sleep(2 * time.Second)
		if len(played) != players*ticks {
			t.Errorf("%d ticks were played, want %d", len(played), players*ticks)
		}
		for range len(played) {
			if late := <-played; late != 0 {
				t.Fatalf("a tick was %v late", late)
			}
		}
	})
}
