package botcheck

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"arcade.example/snake/engine"
)

// Run with -v -runs 100 for the tables in docs/performance.md.
var (
	runs     = flag.Int("runs", 20, "simulated runs for each kind of player in each mode")
	judgedAt = flag.Int("apples", 25, "the score at which a simulated run ends")
)

func upTo(most time.Duration) delay {
	return inTick(func(left time.Duration, random *rand.Rand) time.Duration {
		return time.Duration(random.Int64N(int64(min(most, left))))
	})
}

var anywhere = upTo(time.Second)

// bell aims at mid-tick, or a part of the tick away from it.
func bell(deviation time.Duration, off float64) delay {
	return func(left time.Duration, random *rand.Rand) time.Duration {
		return time.Duration((0.5+off)*float64(left) + random.NormFloat64()*float64(deviation))
	}
}

// inTick never slips, as only a program can.
func inTick(d delay) delay {
	return func(left time.Duration, random *rand.Rand) time.Duration {
		return max(0, min(d(left, random), left-2*ms))
	}
}

func reactionTime(mean, deviation time.Duration) delay {
	return func(_ time.Duration, random *rand.Rand) time.Duration {
		return mean + time.Duration(random.NormFloat64()*float64(deviation))
	}
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// countFlagged plays each mode with players drawn at random. Runs that end below a score are not counted.
func countFlagged(t *testing.T, modes []engine.Mode, score int, draw func(*rand.Rand) player) (percent int) {
	each, flagged, counts := *runs, 0, map[engine.Mode]int{}
	if testing.Short() {
		t.Skip("too long for -short")
	}
	for _, mode := range modes {
		counts[mode] = 0
		for seed, played := uint64(0), 0; played < each; seed++ {
			result := simulate(draw(rand.New(rand.NewPCG(seed, 2))), mode, seed, *judgedAt)
			if scoreOf(t, result) < score {
				continue
			}
			played++
			if flagsOf(t, result) != "" {
				counts[mode]++
				flagged++
			}
		}
	}
	t.Logf("%s: flagged, of %d: %v", t.Name(), each, counts)
	all := each * len(modes)
	return (100*flagged + all - 1) / all
}

func TestProgramsAreFlaggedByTheir25thApple(t *testing.T) {
	gaussian := inTick(bell(38*ms, 0))
	// In the daily, a program that presses like a steady person is the person who "knows the daily", below.
	all := engine.Modes()
	unseen := slices.DeleteFunc(engine.Modes(), engine.Mode.Daily)
	for _, c := range []struct {
		name         string
		modes        []engine.Mode
		beat, notice delay
		far          bool
		leastPercent int
	}{
		{"up to 25 ms", all, upTo(25 * ms), nil, false, 95},
		{"up to 25 ms, far", all, upTo(25 * ms), nil, true, 95},
		{"up to 60 ms", all, upTo(60 * ms), nil, false, 95},
		{"anywhere", all, anywhere, nil, false, 95},
		{"anywhere, far", all, anywhere, anywhere, true, 80},
		{"anywhere, far, waits for a frame", all, anywhere, nil, true, 65},
		{"Gaussian", unseen, gaussian, nil, false, 95},
		{"Gaussian, far, waits for a frame", unseen, gaussian, nil, true, 35},
		{"anywhere, 250 ms late", all, anywhere, reactionTime(250*ms, 0), false, 30},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			got := countFlagged(t, c.modes, *judgedAt, func(random *rand.Rand) player {
				finder := pathFinder{greedy: random.IntN(3) == 0, careful: pick(random, true, false),
					walled: pick(random, true, false), ties: pick(random, straightOn, fixedOrder, atRandom)}
				p := player{steer: finder.steer, beat: c.beat, notice: c.notice}
				if c.far {
					p.roundTrip = time.Duration(10+random.IntN(231)) * ms
				}
				return p
			})
			if got < c.leastPercent {
				t.Errorf("%d%% were flagged, want %d%%", got, c.leastPercent)
			}
		})
	}
}

// person is drawn from the whole range. Half are at its steady end, as the others seldom live long.
func person(random *rand.Rand) player {
	deviation := time.Duration(25+random.IntN(pick(random, 14, 71))) * ms
	return player{
		steer: careful, detours: 0.1, beat: bell(deviation, 0.2*random.Float64()-0.1),
		notice:    reactionTime(time.Duration(210+random.IntN(21))*ms, deviation),
		roundTrip: pick(random, 0, time.Duration(random.IntN(241))*ms),
	}
}

func TestPeopleAreNotFlagged(t *testing.T) {
	for _, c := range []struct {
		name  string
		modes []engine.Mode
		habit func(*player)
	}{
		{"very good", engine.Modes(), func(*player) {}},
		{"guesses", engine.Modes(), func(p *player) { p.blind = guess }},
		{"turns to open ground", engine.Modes(), func(p *player) { p.blind = roomiest }},
		{"knows the daily", []engine.Mode{"daily"}, func(p *player) { p.byHeart, p.detours = true, 0 }},
		{"never takes a detour", engine.Modes(), func(p *player) { p.detours = 0 }},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			got := countFlagged(t, c.modes, 0, func(random *rand.Rand) player {
				p := person(random)
				c.habit(&p)
				return p
			})
			if got > 0 {
				t.Errorf("%d%% were flagged", got)
			}
		})
	}
}
