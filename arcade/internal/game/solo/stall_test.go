package solo

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

// line answers a run's pings after a round trip, until it freezes.
type line struct {
	*driver
	lag    Lag
	freeze time.Duration
	pings  int
}

func onLine(t *testing.T, mode engine.Mode, roundTrip, freeze time.Duration) *line {
	d := drive(t, mode, 1, roundTrip)
	long := d.start.Add(-time.Second)
	return &line{driver: d, freeze: freeze,
		lag: Lag{RoundTrip: roundTrip, Compensate: true, Ping: Ping{long, long.Add(roundTrip)}}}
}

func (l *line) until(elapsed time.Duration) {
	for ; l.now.Sub(l.start) < elapsed; l.now = l.now.Add(ms) {
		ping := &l.lag.Ping
		answered := ping.Waiting() && l.now.Sub(ping.Sent) >= l.lag.RoundTrip && l.now.Sub(l.start) < l.freeze
		if answered {
			ping.Answered = l.now
		}
		l.SetLag(l.lag)
		if !answered && (l.Snapshot().Due.IsZero() || l.now.Before(l.Snapshot().Due)) {
			continue
		}
		l.Advance(l.now)
		if wanted, _ := l.WantsPing(l.now); wanted && !ping.Waiting() {
			*ping = Ping{Sent: l.now}
			l.pings++
		}
	}
}

func TestAStallAtAnyMomentTakesBackLittle(t *testing.T) {
	for _, mode := range engine.Modes() {
		for _, roundTrip := range []time.Duration{ms, 80 * ms, 240 * ms, 600 * ms} {
			for freeze := time.Duration(0); freeze < 4*time.Second; freeze += 37 * ms {
				l := onLine(t, mode, roundTrip, freeze)
				l.until(freeze)
				if l.phase == game.Over { // it crashed in plain sight
					break
				}
				sent := l.game.Tick()
				l.until(freeze + 3*time.Second - roundTrip/2)
				if back := time.Duration(sent-l.game.Tick()) * l.game.Interval(); !l.Rescued() || back < 0 || back > 1500*ms {
					t.Fatalf("%s at %v, frozen at %v: rescued is %v, with %v taken back", mode, roundTrip, freeze, l.Rescued(), back)
				}
			}
		}
	}
}

func TestAPlayerWhoSteersIsNotPinged(t *testing.T) {
	l := onLine(t, "wrap", 30*ms, time.Hour)
	for i := range 20 {
		l.until(time.Duration(i+1) * time.Second)
		l.Steer(engine.Right, l.now)
	}
	if l.pings > 0 || l.phase != game.Running {
		t.Errorf("%d pings, in phase %d", l.pings, l.phase)
	}
}

func TestAWithheldAnswerBuysNoLatePauseOrTurn(t *testing.T) {
	l := onLine(t, engine.Classic, 50*ms, 2000*ms)
	l.until(2200 * ms)
	l.Steer(engine.Up, l.now)
	l.Hold(l.now)
	l.Pause(l.now)
	l.freeze = time.Hour
	l.until(3 * time.Second)
	if l.Snapshot().End != engine.EndWall || len(l.evidence.Rescues) > 0 {
		t.Errorf("got %+v", l.Snapshot())
	}
}

func TestADropAtTheCrashCostsARescue(t *testing.T) {
	for left, want := range []engine.End{engine.EndWall, engine.EndDisconnect} {
		l := onLine(t, engine.Classic, 50*ms, time.Hour)
		l.evidence.Rescues = make([]Rescue, MaxRescues-left)
		l.until(2020 * ms)
		l.Cut(engine.EndDisconnect, l.now)
		if l.Snapshot().End != want || l.RescuesLeft() != 0 {
			t.Errorf("with %d left: %+v", left, l.Snapshot())
		}
	}
}

// steer heads for the apple, with slips, in a way that depends only on the game.
func steer(game *engine.Game, seed uint64) engine.Direction {
	random := rand.New(rand.NewPCG(seed, uint64(game.Tick())))
	apple, _ := game.Apple()
	best, least := engine.Straight, 1<<30
	for _, d := range []engine.Direction{engine.Up, engine.Down, engine.Left, engine.Right} {
		next := game.Clone()
		next.Step(d)
		head := next.Snake().Head()
		far := max(head.X-apple.X, apple.X-head.X) + max(head.Y-apple.Y, apple.Y-head.Y) + random.IntN(4)
		if next.End() == "" && far < least {
			best, least = d, far
		}
	}
	return best
}

func TestARunCutAtRandomIsTheUncutRun(t *testing.T) {
	random, cuts := rand.New(rand.NewPCG(3, 4)), 0
	playOut := func(mode engine.Mode, seed uint64, cutOneIn int) Result {
		run := drive(t, mode, seed, 0).Run
		for now := time.Unix(1_000_000, 0); run.phase != game.Over && run.ticks < 1500; run.Advance(now) {
			if run.phase == game.Running && run.ticks > 0 {
				run.Steer(steer(run.game, seed), now.Add(ms))
			}
			if run.ticks > 0 && cutOneIn > 0 && random.IntN(cutOneIn) == 0 {
				run.Cut(engine.EndDisconnect, now)
				var stored Result
				encoded, err := json.Marshal(run.Result())
				if err == nil {
					err = json.Unmarshal(encoded, &stored)
				}
				if err == nil {
					run, err = Continue(stored, now)
				}
				if err != nil {
					t.Fatal(err)
				}
				run.Resume(now)
				cuts++
			}
			now = run.Snapshot().Due
		}
		run.Stop(engine.EndQuit, time.Time{})
		return run.Result()
	}
	seeds := map[bool]uint64{false: 60, true: 8}[testing.Short()]
	for seed := range seeds {
		mode := engine.Modes()[int(seed)%len(engine.Modes())]
		want, got := playOut(mode, seed, 0), playOut(mode, seed, 40)
		if !reflect.DeepEqual(got.Record, want.Record) {
			t.Fatalf("seed %d: got %+v, want %+v", seed, got.Record, want.Record)
		}
	}
	if cuts < 5*int(seeds) {
		t.Errorf("only %d cuts were tried", cuts)
	}
}
