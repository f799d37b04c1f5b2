package botcheck

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"arcade.example/snake/arcade/internal/play"
	"arcade.example/snake/engine"
)

const ms = time.Millisecond

type pilot func(*engine.Game) engine.Direction

func shortestPath(g *engine.Game) engine.Direction {
	apple, _ := g.Apple()
	first := map[engine.Point]engine.Direction{}
	fallback := engine.Straight
	for queue := []engine.Point{g.Snake().Head()}; len(queue) > 0; queue = queue[1:] {
		for _, d := range []engine.Direction{g.Snake().Heading(), engine.Up, engine.Down, engine.Left, engine.Right} {
			p := queue[0].Toward(d)
			if g.Wall(p) || first[p] != engine.Straight || g.Snake().Covers(p) {
				continue
			}
			if first[p] = first[queue[0]]; first[p] == engine.Straight {
				first[p], fallback = d, d
			}
			if queue = append(queue, p); p == apple {
				return first[p]
			}
		}
	}
	return fallback
}

func fixedCycle(g *engine.Game) engine.Direction {
	width, height := g.Size()
	switch p := g.Snake().Head(); {
	case p.X == 0 && p.Y > 0:
		return engine.Up
	case p.Y%2 == 0 && p.X < width-1:
		return engine.Right
	case p.Y%2 == 1 && (p.X > 1 || p.Y == height-1):
		return engine.Left
	}
	return engine.Down
}

// reaction is how long a player takes to answer a frame.
type reaction func(tick time.Duration) time.Duration

// simulate plays to a score, answering each frame after a delay.
func simulate(t *testing.T, mode engine.Mode, seed uint64, apples int, steer pilot, delay reaction) play.Result {
	run, err := play.NewRun(engine.Setup{Rules: engine.Rules, Mode: mode, Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	now := time.Unix(1_000_000, 0)
	run.Steer(engine.Right, now)
	for f := run.Frame(); f.Phase != play.Over && f.Score < apples; f = run.Frame() {
		run.Steer(steer(f.Game), now.Add(min(max(0, delay(f.Game.Interval())), f.Game.Interval()-ms)))
		now = f.Due
		run.Advance(now)
	}
	run.Stop(engine.EndQuit, now)
	return run.Result()
}

func flagsOf(t *testing.T, result play.Result) string {
	flags, err := Flags(result)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(flags, "; ")
}

// Run with -v for the table in docs/moderating.md.
func TestWhoIsFlaggedByTheTwelfthApple(t *testing.T) {
	const runs = 100
	random := rand.New(rand.NewPCG(1, 1))
	upTo := func(most time.Duration) reaction {
		return func(tick time.Duration) time.Duration { return time.Duration(random.Int64N(int64(min(most, tick)))) }
	}
	mazeless := []engine.Mode{engine.Classic, "turbo", "wrap"}
	for _, c := range []struct {
		name        string
		modes       []engine.Mode
		steer       pilot
		delay       reaction
		least, most int
	}{
		{"answers at once", engine.Modes(), shortestPath, upTo(2 * ms), runs, runs},
		{"0-10 ms of jitter", engine.Modes(), shortestPath, upTo(10 * ms), runs, runs},
		{"0-15 ms of jitter", engine.Modes(), shortestPath, upTo(15 * ms), 1, runs},
		{"0-25 ms of jitter", engine.Modes(), shortestPath, upTo(25 * ms), 0, runs / 10},
		{"anywhere in the tick", engine.Modes(), shortestPath, upTo(time.Second), 0, 0},
		{"fixed cycle, anywhere in the tick", mazeless, fixedCycle, upTo(time.Second), runs, runs},
		{"simulated person, mid-tick ±25 ms", engine.Modes(), shortestPath,
			func(tick time.Duration) time.Duration {
				return tick/2 + time.Duration(random.NormFloat64()*float64(25*ms))
			}, 0, 0},
	} {
		flagged := 0
		for seed, played := uint64(0), 0; played < runs; seed++ {
			result := simulate(t, c.modes[seed%uint64(len(c.modes))], seed, 12, c.steer, c.delay)
			if result.Score < 12 {
				continue
			}
			if played++; flagsOf(t, result) != "" {
				flagged++
			}
		}
		if t.Logf("%s: %d of %d flagged", c.name, flagged, runs); flagged < c.least || flagged > c.most {
			t.Errorf("%s: want %d to %d", c.name, c.least, c.most)
		}
	}
}

func atOnce(time.Duration) time.Duration { return ms }

func TestAShortRunIsNotFlagged(t *testing.T) {
	if got := flagsOf(t, simulate(t, engine.Classic, 1, 3, shortestPath, atOnce)); got != "" {
		t.Error(got)
	}
}

func TestLagDoesNotHideABot(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, disguise := range map[string]func(timing *play.Timing, tickMS int){
		"a faked round trip":       func(k *play.Timing, _ int) { k.RoundTripMS = random.IntN(250) },
		"a real one, as it speeds": func(k *play.Timing, tickMS int) { k.RoundTripMS, k.PhaseMS = 240, 241%tickMS },
	} {
		result := simulate(t, "turbo", 1, 12, shortestPath, atOnce)
		replay, _ := engine.NewReplay(result.Record)
		for i, turn := range result.Record.Turns {
			replay.Seek(turn.Tick - 1)
			disguise(&result.Evidence.Turns[i], int(replay.Game().Interval().Milliseconds()))
		}
		if got := flagsOf(t, result); !strings.HasPrefix(got, "all ") {
			t.Errorf("%s: flagged as %q", name, got)
		}
	}
}

func TestABotThatTakesOverLateIsFlagged(t *testing.T) {
	result := simulate(t, engine.Classic, 2, 45, shortestPath, atOnce)
	for i := range len(result.Evidence.Turns) - 50 {
		result.Evidence.Turns[i].PhaseMS = i * 37 % 200
	}
	if got := flagsOf(t, result); !strings.Contains(got, "turns in a row") {
		t.Errorf("%d turns, flagged as %q", len(result.Evidence.Turns), got)
	}
}
