package e2e

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"arcade.example/snake/engine"
)

// far puts a user at a round trip's distance. Each packet also waits up to jitter, in each direction.
func (u *user) far(roundTrip, jitter time.Duration) *user {
	moved := *u
	moved.delay = func() time.Duration {
		// The jitter follows from the clock, so it does not matter which direction asks first.
		random := rand.New(rand.NewPCG(uint64(time.Now().UnixNano()), 2))
		return roundTrip/2 + time.Duration(random.Int64N(int64(jitter)+1))
	}
	return &moved
}

// turnsOnTarget turns at moments spread evenly over the tick, and counts the turns that the stored run makes in the
// cell where the head was shown. The screen has the user's game of wrap, and sleep suits its clock.
func turnsOnTarget(u *user, screen *terminal, turns int, sleep func(time.Duration)) (hits int) {
	screen.shows("Press a direction key")
	sleep(time.Second)
	screen.press("d")
	var shown []engine.Point
	for i := range turns {
		sleep(600 * ms)
		<-screen.painted
		<-screen.painted
		sleep(time.Duration(2*i+1) * 100 * ms / time.Duration(2*turns))
		shown = append(shown, screen.lacks("GAME OVER").view().head)
		screen.send([]string{down, right}[i%2])
	}
	// Only a run that scores is stored. Going round each row in turn comes across the apple.
	for sleep(time.Second); screen.number("Score") == 0; sleep(engine.Side * wrapTick) {
		screen.send(down + right)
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

// Run with -v for the table in docs/performance.md.
func TestTurnsLandWhereTheHeadWasShown(t *testing.T) {
	skipIfShort(t)
	const turns = 40
	type row struct {
		roundTrip                           time.Duration
		compensated, uncompensated, jittery int
	}
	hits := func(u *user) int { return turnsOnTarget(u, u.open("play wrap"), turns, pass) }
	withSite(t, "", func(s *site) {
		on, off := s.player("ann"), s.player("bob")
		off.open("").choose("Settings").choose("Compensation").shows("< off >").press(ctrlC)
		pass(time.Until(opening.Add(10 * time.Second))) // The jitter must not depend on how long the menu is.
		for _, want := range []row{{0, 40, 40, 36}, {50 * ms, 40, 20, 36}, {150 * ms, 40, 0, 37}, {240 * ms, 40, 0, 38}} {
			got := row{roundTrip: want.roundTrip}
			got.compensated = hits(on.far(want.roundTrip, 0))
			got.uncompensated = hits(off.far(want.roundTrip, 0))
			got.jittery = hits(on.far(want.roundTrip, 10*ms))
			s.Logf("%v: %d of %d with compensation, %d without, %d with 20 ms of jitter", got.roundTrip, got.compensated,
				turns, got.uncompensated, got.jittery)
			if got != want {
				s.Errorf("want %+v", want)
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
