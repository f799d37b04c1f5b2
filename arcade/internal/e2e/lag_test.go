package e2e

import (
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"arcade.example/snake/engine"
)

// far puts a user at a round trip's distance. Each packet also waits up to jitter, in each direction.
func (u *user) far(roundTrip, jitter time.Duration) *user {
	var mu sync.Mutex
	moved, random := *u, rand.New(rand.NewPCG(1, 2))
	moved.delay = func() time.Duration {
		mu.Lock()
		defer mu.Unlock()
		return roundTrip/2 + time.Duration(random.Int64N(int64(jitter)+1))
	}
	return &moved
}

// turnsOnTarget turns at moments spread evenly over the tick, and counts the
// turns that the stored run makes in the cell where the head was shown.
func turnsOnTarget(u *user, turns int) (hits int) {
	screen := u.open("play wrap").shows("Press a direction key")
	pass(time.Second)
	// Crossing the apple's row and then running along it scores, so the run is stored.
	screen.press("d")
	var shown []engine.Point
	for i := range turns {
		pass(600 * ms)
		<-screen.painted
		<-screen.painted
		pass(time.Duration(2*i+1) * 100 * ms / time.Duration(2*turns))
		shown = append(shown, screen.lacks("GAME OVER").view().head)
		screen.send([]string{down, right}[i%2])
	}
	for pass(time.Second); screen.number("Score") == 0; pass(700 * ms) {
		screen.send([]string{down, right}[rand.IntN(2)])
	}
	screen.press(ctrlC).ends(5*time.Second, 0, "saved")
	record := decode[engine.Record](u.run("replay %d --json", runsIn(u.run("runs --json"))[0].Run))
	replay := must(engine.NewReplay(record))
	for i, head := range shown {
		replay.Seek(record.Turns[i].Tick - 1)
		if replay.Game().Snake().Head() == head {
			hits++
		}
	}
	return hits
}

// Run with -v for the table in docs/playing.md.
func TestTurnsLandWhereTheHeadWasShown(t *testing.T) {
	skipIfShort(t)
	const turns = 40
	withSite(t, "", func(s *site) {
		on, off := s.player("ann"), s.player("bob")
		off.open("").choose("Settings").choose("Compensation").shows("< off >").press(ctrlC)
		for _, roundTrip := range []time.Duration{0, 50 * ms, 150 * ms, 240 * ms} {
			with, without := turnsOnTarget(on.far(roundTrip, 0), turns), turnsOnTarget(off.far(roundTrip, 0), turns)
			jittery := turnsOnTarget(on.far(roundTrip, 10*ms), turns)
			s.Logf("%v: %d of %d with compensation, %d without, %d with 20 ms of jitter", roundTrip, with, turns, without,
				jittery)
			if with < turns*19/20 || jittery < turns*3/4 || roundTrip > 100*ms && without > 0 {
				s.Errorf("%v is off target", roundTrip)
			}
		}
		s.local("admin verify").wants(0)
		s.local("admin run 10").wants(0, "round trip 240 ms", "rewound")
	})
}

func TestADeathIsNeverTakenBack(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.guest().far(200*ms, 0).open("play").shows("Ping 200 ms").press("d")
		screen.awaitHead(at(19, 10))
		pass(150 * ms)
		screen.press(up).awaitHead(at(19, 7))
		if received, _ := screen.traffic(); strings.Contains(received, "OVER") {
			s.Error("GAME OVER was painted")
		}
		screen.shows("GAME OVER")
	})
}

func TestAClientThatIgnoresKeepalivesPlaysUncompensated(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		ann.deaf = true
		screen := ann.open("play wrap").shows("Ping unknown").eat(1, nil)
		pass(time.Minute)
		screen.press(ctrlC).ends(time.Second, 0, "saved")
		ann.run("replay 1 --json").wants(0, `"compensated":false`)
	})
}
