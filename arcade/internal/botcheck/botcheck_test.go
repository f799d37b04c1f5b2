package botcheck

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/engine"
)

const (
	tooFast  = "faster than a person can see"
	shortest = "by a shortest route"
)

var (
	careful = pathFinder{careful: true}.steer
	instant = player{steer: careful, beat: upTo(2 * ms)}
	// mimic presses like a steady person, so only its answers and routes can give it away.
	mimic = player{steer: careful, beat: inTick(bell(25*ms, 0))}
)

func flagsOf(t *testing.T, result solo.Result) string {
	t.Helper()
	flags, err := Flags(result)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(flags, "; ")
}

func scoreOf(t *testing.T, result solo.Result) int {
	t.Helper()
	score, err := result.Record.Score()
	if err != nil {
		t.Fatal(err)
	}
	return score
}

// reaching returns the player's first run that gets to a score.
func reaching(t *testing.T, p player, mode engine.Mode, apples int) solo.Result {
	t.Helper()
	for seed := range uint64(50) {
		if result := simulate(p, mode, seed, apples); scoreOf(t, result) >= apples {
			return result
		}
	}
	t.Fatalf("no run of %s reached %d", mode, apples)
	return solo.Result{}
}

func TestAShortRunIsNotFlagged(t *testing.T) {
	if got := flagsOf(t, simulate(instant, engine.Classic, 1, 3)); got != "" {
		t.Error(got)
	}
}

func TestLagDoesNotHideABot(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, disguise := range map[string]func(timing *solo.Timing, tickMS int){
		"a faked round trip":       func(k *solo.Timing, _ int) { k.RoundTripMS = random.IntN(250) },
		"a real one, as it speeds": func(k *solo.Timing, tickMS int) { k.RoundTripMS, k.PhaseMS = 240, 241%tickMS },
	} {
		result := simulate(instant, "turbo", 1, 12)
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
	result := simulate(instant, engine.Classic, 2, 45)
	for i := range len(result.Evidence.Turns) - 50 {
		result.Evidence.Turns[i].PhaseMS = i * 37 % 200
	}
	if got := flagsOf(t, result); !strings.Contains(got, "turns in a row") {
		t.Errorf("%d turns, flagged as %q", len(result.Evidence.Turns), got)
	}
}

func TestAFixedCycleIsFlagged(t *testing.T) {
	for _, mode := range []engine.Mode{engine.Classic, "turbo", "wrap"} {
		result := reaching(t, player{steer: fixedCycle, beat: anywhere}, mode, 12)
		if got := flagsOf(t, result); !strings.Contains(got, "same loop of 400 cells") {
			t.Errorf("%s: flagged as %q", mode, got)
		}
	}
}

func TestQuickAnswersCountOnlyForApplesThatWereNew(t *testing.T) {
	result := reaching(t, mimic, "turbo", 25)
	if got := flagsOf(t, result); !strings.Contains(got, tooFast) {
		t.Fatalf("flagged as %q", got)
	}
	paused, rescued := result, result
	replay, _ := engine.NewReplay(result.Record)
	for s := range steps(replay, result) {
		if s.eats {
			paused.Evidence.Pauses = append(paused.Evidence.Pauses, solo.Pause{Tick: replay.Game().Tick() + 1})
		}
	}
	rescued.Evidence.Rescues = []solo.Rescue{{TakenBack: result.Record.LastTick}}
	for name, result := range map[string]solo.Result{"paused at each": paused, "seen before a rescue": rescued} {
		if got := flagsOf(t, result); got != "" {
			t.Errorf("%s: flagged as %q", name, got)
		}
	}
	if got := flagsOf(t, reaching(t, mimic, "daily", 25)); got != "" {
		t.Errorf("the daily's, which can be learnt: flagged as %q", got)
	}
}

func TestAnAnswerIsTimedFromWhenTheAppleShowed(t *testing.T) {
	for _, roundTrip := range []time.Duration{40 * ms, 150 * ms, 240 * ms} {
		for notice, want := range map[time.Duration]bool{100 * ms: true, 210 * ms: false} {
			p := mimic
			p.roundTrip, p.notice = roundTrip, reactionTime(notice, 0)
			if got := flagsOf(t, reaching(t, p, "wrap", 25)); strings.Contains(got, tooFast) != want {
				t.Errorf("answering in %v at %v: flagged as %q", notice, roundTrip, got)
			}
		}
	}
}

func TestQuickAnswersAreFoundAfterASlowOpening(t *testing.T) {
	p, apples := mimic, 0
	p.notice = func(time.Duration, *rand.Rand) time.Duration {
		apples++
		if apples < 12 {
			return 250 * ms
		}
		return 0
	}
	p.detours = 0.1
	result := simulate(p, "wrap", 1, 62)
	if got := flagsOf(t, result); !strings.Contains(got, "of 48 "+tooFast) {
		t.Errorf("%d apples, flagged as %q", scoreOf(t, result), got)
	}
}

func TestSixtyShortestRoutesAreTooManyUnlessTheyCanBeLearnt(t *testing.T) {
	slow := mimic
	slow.notice = reactionTime(250*ms, 0)
	for _, c := range []struct {
		mode   engine.Mode
		apples int
		want   string
	}{
		{engine.Classic, 60, ""}, {engine.Classic, 61, "apples 2 to 61 were all reached " + shortest}, {"daily", 61, ""},
	} {
		if got := flagsOf(t, reaching(t, slow, c.mode, c.apples)); got != c.want {
			t.Errorf("%s, %d apples: flagged as %q", c.mode, c.apples, got)
		}
	}
}

// BenchmarkFlags judges a run that fills the board.
func BenchmarkFlags(b *testing.B) {
	result := simulate(player{steer: fixedCycle, beat: anywhere}, "wrap", 1, cells-3)
	for b.Loop() {
		if _, err := Flags(result); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(result.Record.LastTick), "ticks")
}
