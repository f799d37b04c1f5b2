package e2e

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/engine"
)

// onTrain gives a user a line of their own that can stall.
func (u *user) onTrain() *user {
	moved := *u
	moved.out, moved.back = &valve{}, &valve{}
	u.Cleanup(moved.thaw)
	return &moved
}

func (u *user) freeze() { u.out.shut(); u.back.shut() }
func (u *user) thaw()   { u.out.open(); u.back.open() }

// stall freezes the line for a time, in which the player tries every key that might help.
func (u *user) stall(screen *terminal, length time.Duration) {
	u.freeze()
	for _, key := range []string{up, left, "p", enter, "x", down, " ", "m"} {
		screen.send(key)
		pass(length / 8)
	}
	u.thaw()
	pass(1500 * ms)
}

type fullRun struct {
	engine.Record
	Continues int
	Evidence  solo.Evidence
}

func (u *user) latestRun() fullRun {
	u.Helper()
	return decode[fullRun](u.run("replay %d --json", runsIn(u.run("runs --json"))[0].Run))
}

// Run with -v for the figures in docs/performance.md.
func TestAStallLeavesTheRunAlive(t *testing.T) {
	runs := 20
	if testing.Short() {
		runs = 1
	}
	// An unfinished sprint leaves no run to look at, and a portal can let the snake out at a wall. solo's tests have both.
	for _, mode := range []engine.Mode{engine.Classic, "turbo", "wrap", "daily", "walls"} {
		t.Run(string(mode), func(t *testing.T) {
			withSite(t, "--connect-rate 0", func(s *site) {
				random := rand.New(rand.NewPCG(1, 2))
				for _, length := range []time.Duration{3 * time.Second, 6 * time.Second, 15 * time.Second} {
					var most time.Duration
					for i := range runs {
						u := s.stranger(fmt.Sprint(length, i)).onTrain()
						most = max(most, stallOnce(u, mode, length, random))
					}
					s.Logf("%v: %d of %d alive, and at most %v taken back", length, runs, runs, most)
					if most > 1500*ms {
						s.Error("too much was taken back")
					}
				}
			})
		})
	}
}

// stallOnce stalls at a random moment after an apple, and returns how much of the play that was seen is taken back.
func stallOnce(u *user, mode engine.Mode, length time.Duration, random *rand.Rand) time.Duration {
	screen := u.open("play " + string(mode))
	began := time.Now()
	// A turn is always on its way, so that the snake is alive when the line stops.
	screen.eat(2, nil)
	pass(time.Duration(random.IntN(70)) * ms)
	if mode == "wrap" { // where it can go on without any key
		pass(time.Duration(random.IntN(3000)) * ms)
	}
	seenFor := time.Since(began)
	u.stall(screen, length)
	screen.shows("PAUSED", "stalled", "Rescues left: 2").lacks("GAME OVER").press("p").shows("Get ready")
	screen.press(ctrlC).ends(time.Second, 0, "")
	if len(runsIn(u.run("runs --json"))) == 0 {
		u.Fatal("both apples were taken back")
	}
	run := u.latestRun()
	if run.End != engine.EndQuit || len(run.Evidence.Rescues) != 1 || run.Evidence.Rescues[0].Tick != run.LastTick {
		u.Fatalf("after the stall: %+v", run)
	}
	for replay := must(engine.NewReplay(run.Record)); !replay.Done(); replay.Step() {
		seenFor -= replay.Game().Interval()
	}
	return seenFor
}

func TestTheFourthStallIsFatalAndModeratorsSeeTheRest(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann").onTrain()
		screen := ann.open("play").eat(2, nil)
		for left := 2; left >= 0; left-- {
			ann.stall(screen, 8*time.Second)
			screen.shows(fmt.Sprint("Rescues left: ", left)).press("p")
		}
		ann.freeze()
		pass(8 * time.Second)
		ann.thaw()
		screen.shows("GAME OVER", "Saved as run 1")
		if file := s.local("admin run 1").wants(0).out; strings.Count(file, "rescued from") != 3 {
			s.Errorf("the file:\n%s", file)
		}
	})
}

func TestAClientThatNeverAnswersIsNeverRescued(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann").onTrain()
		ann.deaf = true
		screen := ann.open("play").press("d")
		ann.freeze()
		pass(6 * time.Second)
		ann.thaw()
		screen.shows("GAME OVER")
	})
}

func TestKeysThatArriveWithoutAnswersProveNothing(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann").onTrain()
		screen := ann.open("play").press("d")
		ann.back.shut()
		for range 60 {
			screen.press("d")
		}
		ann.thaw()
		pass(time.Second)
		if head := screen.shows("stalled").press("p").view().head; head.X > 11 {
			s.Errorf("the run goes on from %v, which was never shown", head)
		}
	})
}

func TestKeysStuckBehindAnAnswerDoNothing(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann").onTrain()
		screen := ann.open("play").press("d")
		ann.out.shut()
		screen.shows("stalled")
		ann.back.shut()
		ann.out.open()
		pass(2 * time.Second)
		screen.press("p", "x")
		ann.thaw()
		pass(2 * time.Second)
		screen.shows("Rescues left: 2").press("p").shows("Get ready")
	})
}

func TestASlowCleanLineIsNoStall(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann").far(240*ms, 50*ms)
		screen := ann.open("play wrap").shows("Ping 2").press("d")
		pass(2 * time.Minute)
		if received, _ := screen.traffic(); strings.Contains(received, "stalled") {
			s.Error("the run was rescued")
		}
		// The wall is ten ticks away. The key and the news take a round trip, and lag compensation waits another.
		// With jitter, the answer may take one more.
		for jitter, limit := range inOrder(map[time.Duration]time.Duration{0: 2505 * ms, 50 * ms: 2930 * ms}) {
			screen = s.guest().far(240*ms, jitter).open("play").shows("Ping 2")
			pass(2 * time.Second)
			began := time.Now()
			screen.send("d")
			screen.shows("GAME OVER")
			if took := time.Since(began); took > limit {
				s.Errorf("with %v of jitter, GAME OVER took %v", jitter, took)
			}
		}
	})
}
