package journal

import (
	"crypto/rand"
	"fmt"
	"net/netip"
	"reflect"
	"slices"
	"testing"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

var owner = identity.Actor{Key: "SHA256:bniBGnBeNyufYIyZSovAmpNyZRo26lVFbdTJMk8wFHk",
	Address: netip.MustParseAddr("192.0.2.1"), Since: ann.Now.UTC()}

func runWith(turns int) Played {
	var result solo.Result
	for i := range turns {
		result.Record.Turns = append(result.Record.Turns, engine.Turn{Tick: 7 * i, Direction: engine.Up})
		result.Evidence.Turns = append(result.Evidence.Turns, solo.Timing{PhaseMS: i % 100, RoundTripMS: 40})
	}
	return Played{Token: db.RunToken(rand.Text()), At: ann.Now.UTC(), Cut: db.CutKept, Result: result}
}

func checkpointsOf(runs ...Played) Checkpoints {
	return func(yield func(identity.Actor, Played) bool) {
		for _, run := range runs {
			yield(owner, run)
		}
	}
}

func TestARunComesOutOfTheJournalAsItWentIn(t *testing.T) {
	s, long, short := newSaver(t, nil), runWith(200), runWith(1)
	long.Result.Evidence.Turns[7] = solo.Timing{PhaseMS: -3, RoundTripMS: 70_000, Rewind: 6}
	long.Result.Evidence.Pauses = []solo.Pause{{Tick: 4, MS: 9}}
	s.SetCheckpoints(checkpointsOf(long, short))
	body, want := s.checkpoints.Bytes(), []entry{{owner, long.At, long, true}, {owner, short.At, short, true}}
	if got, err := decode(body); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v and %+v", err, got)
	}
	if got, err := decode(body[:len(body)-1]); err == nil || len(got) != 1 {
		t.Errorf("cut short, it gave %v and %d entries", err, len(got))
	}
}

func TestALengthComesOutOfTheJournalAsItWentIn(t *testing.T) {
	want := entry{Owner: owner, At: ann.Now.UTC(), Work: longest(9)}
	if got, err := decode(want.encode()); err != nil || !slices.Equal(got, []entry{want}) {
		t.Errorf("got %v and %+v", err, got)
	}
}

// BenchmarkCheckpoint writes 2,000 runs in progress to the journal.
func BenchmarkCheckpoint(b *testing.B) {
	for _, turns := range []int{30, 100, 300} {
		b.Run(fmt.Sprint(turns, " turns"), func(b *testing.B) {
			s, runs := newSaver(b, nil), make([]Played, 2000)
			for i := range runs {
				runs[i] = runWith(turns)
			}
			for b.Loop() {
				s.SetCheckpoints(checkpointsOf(runs...))
				if err := s.writeJournal(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(s.checkpoints.Len()), "bytes")
		})
	}
}
