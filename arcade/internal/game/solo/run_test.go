package solo

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

const ms = time.Millisecond

// driver plays a run on a clock of its own.
type driver struct {
	*Run
	start, now time.Time
}

func drive(t testing.TB, mode engine.Mode, seed uint64, roundTrip time.Duration) *driver {
	run, err := NewRun(engine.Setup{Rules: engine.Rules, Mode: mode, Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	run.SetLag(Lag{RoundTrip: roundTrip, Compensate: true})
	start := time.Unix(1_000_000, 0)
	run.Steer(engine.Right, start)
	return &driver{run, start, start}
}

// until runs the clock to a time since the start.
func (d *driver) until(elapsed time.Duration) {
	end := d.start.Add(elapsed)
	for due := d.Snapshot().Due; !due.IsZero() && !due.After(end); due = d.Snapshot().Due {
		d.Advance(due)
	}
	d.now = end
}

func (d *driver) press(at time.Duration, keys string) {
	d.until(at)
	for _, direction := range []engine.Direction(keys) {
		d.Steer(direction, d.now)
	}
}

func (d *driver) wantTurns(t *testing.T, want ...engine.Turn) {
	t.Helper()
	if !slices.Equal(d.turns, want) {
		t.Errorf("the turns are %v, want %v", d.turns, want)
	}
}

func turn(tick int, direction engine.Direction) engine.Turn {
	return engine.Turn{Tick: tick, Direction: direction}
}

func TestTheTurnQueue(t *testing.T) {
	for keys, want := range map[string][]engine.Turn{
		"DL":                             {turn(2, 'D'), turn(3, 'L')},
		"L":                              nil,
		"RRRRUUUUL":                      {turn(2, 'U'), turn(3, 'L')},
		"ULDRULDRULDRULDRULDRULDRULDRUL": {turn(2, 'U'), turn(3, 'L')},
	} {
		d := drive(t, engine.Classic, 1, 0)
		d.press(250*ms, keys)
		d.until(time.Second)
		d.wantTurns(t, want...)
		if d.phase != game.Running {
			t.Errorf("%s ended the run", keys)
		}
	}
}

func TestTicksNeitherDriftNorBurst(t *testing.T) {
	d := drive(t, "wrap", 1, 0)
	for range 100 {
		if late, _ := d.Advance(d.Snapshot().Due.Add(7 * ms)); late != 7*ms {
			t.Fatalf("reported %v late", late)
		}
	}
	if got := d.Snapshot().Due.Sub(d.start); got != 10100*ms {
		t.Errorf("tick 101 is due at %v", got)
	}
	afterStall := d.start.Add(time.Minute)
	d.Advance(afterStall)
	d.Advance(afterStall)
	if d.ticks != 101 || d.Snapshot().Due != afterStall.Add(100*ms) {
		t.Errorf("after a stall: tick %d, the next in %v", d.ticks, d.Snapshot().Due.Sub(afterStall))
	}
}

func TestPauseHidesCountsDownAndIsRecorded(t *testing.T) {
	d := drive(t, engine.Classic, 1, 0)
	d.until(450 * ms)
	d.Pause(d.now)
	d.press(5450*ms, "U")
	if d.Phase() != game.Paused || len(d.turns) != 0 {
		t.Error("a paused board shows, or steers")
	}
	d.Resume(d.now)
	d.until(6600 * ms)
	if d.Snapshot().Countdown != 1 || d.Snapshot().Game.Tick() != 2 {
		t.Errorf("near the countdown's end: %+v", d.Snapshot())
	}
	d.until(6900 * ms)
	d.Stop(engine.EndQuit, d.now)
	if got := d.Result(); got.Record.LastTick != 3 || !slices.Equal(got.Evidence.Pauses, []Pause{{Tick: 2, MS: 5000}}) {
		t.Errorf("got %+v", got)
	}
}

func TestALateTurnLandsWhereItWasSeen(t *testing.T) {
	// Frame 5 is sent at 500 ms, and answered 30 ms after it arrives.
	for roundTrip, want := range map[time.Duration]int{0: 6, 50 * ms: 6, 150 * ms: 6, 240 * ms: 6, 2000 * ms: 23} {
		d := drive(t, "wrap", 1, roundTrip)
		d.press(530*ms+roundTrip, "U")
		d.wantTurns(t, turn(want, 'U'))
	}
	d := drive(t, "wrap", 1, 0)
	d.SetLag(Lag{RoundTrip: 150 * ms})
	d.press(680*ms, "U")
	d.wantTurns(t, turn(7, 'U'))
}

func TestADeathWaitsForTheTurnThatAvoidsIt(t *testing.T) {
	// The wall is hit by tick 10, at two seconds.
	saved, lost := drive(t, engine.Classic, 1, 150*ms), drive(t, engine.Classic, 1, 150*ms)
	saved.until(2140 * ms)
	if saved.Snapshot().Phase != game.Running || saved.Snapshot().End != "" {
		t.Errorf("the death shows early: %+v", saved.Snapshot())
	}
	saved.press(2140*ms, "U")
	saved.until(2300 * ms)
	if saved.Snapshot().Game.Snake().Head() != (engine.Point{X: 19, Y: 9}) || saved.phase != game.Running {
		t.Errorf("the turn did not save it: %+v", saved.Snapshot())
	}
	lost.press(2150*ms, "U")
	if lost.Snapshot().End != engine.EndWall || lost.Result().Record.LastTick != 10 {
		t.Errorf("a turn past the window gave %+v", lost.Result())
	}
}

func TestWhateverTheLagNothingIsTakenBackAndTheRecordReplays(t *testing.T) {
	rewinds, undone := 0, 0
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 0))
		d := drive(t, engine.Modes()[seed%4], seed, 0)
		var last Snapshot
		under := func(most int) time.Duration { return time.Duration(random.IntN(most)) * ms }
		for elapsed := time.Duration(0); elapsed < time.Minute && last.Phase != game.Over; elapsed += under(150) {
			d.SetLag(Lag{RoundTrip: under(400), Compensate: true})
			d.until(elapsed)
			before := d.game.Score()
			apple, _ := d.game.Apple()
			head := d.game.Snake().Head()
			switch n := random.IntN(60); {
			case n == 0:
				d.Pause(d.now)
				d.Resume(d.now)
			case n < 8:
				d.press(elapsed, "UDLR"[n%4:n%4+1])
			case n < 30 && apple.X != head.X:
				d.press(elapsed, map[bool]string{true: "L", false: "R"}[apple.X < head.X])
			case n < 50:
				d.press(elapsed, map[bool]string{true: "U", false: "D"}[apple.Y < head.Y])
			}
			if d.game.Score() < before {
				undone++
			}
			if d.Snapshot().Score < last.Score {
				t.Fatalf("seed %d: the score fell from %d to %d", seed, last.Score, d.Snapshot().Score)
			}
			last = d.Snapshot()
		}
		d.Stop(engine.EndQuit, d.now)
		result := d.Result()
		if score, err := result.Record.Score(); err != nil || score != d.Snapshot().Score {
			t.Fatalf("seed %d: replayed %d, %v; played %d", seed, score, err, d.Snapshot().Score)
		}
		for _, timing := range result.Evidence.Turns {
			rewinds += timing.Rewind
		}
	}
	if rewinds == 0 || undone == 0 {
		t.Errorf("the runs had %d rewinds and %d apples undone, so they show nothing", rewinds, undone)
	}
}

func TestARunEndsAtItsLimit(t *testing.T) {
	d := drive(t, "wrap", 1, 0)
	d.until(24 * time.Hour)
	if record := d.Result().Record; record.LastTick != engine.MaxTicks || record.End != engine.EndQuit {
		t.Errorf("ended with %q at tick %d", record.End, record.LastTick)
	}
}

func TestAnUnwatchedTickDoesNotAllocate(t *testing.T) {
	d := drive(t, "wrap", 1, 50*ms)
	var feed Feed
	if n := testing.AllocsPerRun(200, func() { d.Advance(d.Snapshot().Due); d.Broadcast(&feed) }); n != 0 {
		t.Errorf("%v allocations a tick", n)
	}
}

func BenchmarkTickWithSpectators(b *testing.B) {
	for name, watchers := range map[string]int{"none": 0, "one": 1, "200": 200} {
		b.Run(name, func(b *testing.B) {
			d := drive(b, "wrap", 1, 0)
			var feed Feed
			for range watchers {
				feed.Watch()
			}
			for b.Loop() {
				if d.phase == game.Over {
					d = drive(b, "wrap", 1, 0)
				}
				d.Advance(d.Snapshot().Due)
				d.Broadcast(&feed)
			}
		})
	}
}

func TestAPauseIsAsGoodAtAnyPing(t *testing.T) {
	d := drive(t, engine.Classic, 1, 150*ms)
	d.until(2050 * ms) // just after the step into the wall
	d.Pause(d.now)
	d.Resume(d.now)
	d.press(2500*ms, "U")
	if d.phase != game.Countdown || d.Snapshot().Game.Tick() != 9 {
		t.Errorf("got %+v", d.Snapshot())
	}
	d.Pause(d.now)
	d.wantTurns(t)
}
