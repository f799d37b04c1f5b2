package saver

import (
	"crypto/rand"
	"fmt"
	"net/netip"
	"reflect"
	"testing"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/play"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

func checkpointWith(turns int) Checkpoint {
	var result play.Result
	for i := range turns {
		result.Record.Turns = append(result.Record.Turns, engine.Turn{Tick: 7 * i, Direction: engine.Up})
		result.Evidence.Turns = append(result.Evidence.Turns, play.Timing{PhaseMS: i % 100, RoundTripMS: 40})
	}
	owner := identity.Actor{Key: db.Fingerprint("SHA256:" + rand.Text() + rand.Text()[:17]),
		Address: netip.MustParseAddr("192.0.2.1"), Since: ann.Now.UTC()}
	return Checkpoint{owner, Played{Token: db.RunToken(rand.Text()), At: ann.Now.UTC(), Cut: db.CutKept, Result: result}}
}

func TestARunComesOutOfTheJournalAsItWentIn(t *testing.T) {
	c := checkpointWith(200)
	c.Run.Result.Evidence.Turns[7] = play.Timing{PhaseMS: -3, RoundTripMS: 70_000, Rewind: 6}
	c.Run.Result.Evidence.Pauses = []play.Pause{{Tick: 4, MS: 9}}
	want := []entry{{Owner: c.Owner, Work: c.Run, InProgress: true}, {Work: checkpointWith(1).Run}, {Work: longest(9)}}
	body := encode(want)
	if got, err := decode(body); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v and %+v", err, got)
	}
	if got, err := decode(body[:len(body)-1]); err == nil || len(got) != len(want)-1 {
		t.Errorf("cut short, it gave %v and %d entries", err, len(got))
	}
}

// BenchmarkCheckpoint writes 2,000 runs in progress to the journal.
func BenchmarkCheckpoint(b *testing.B) {
	for _, turns := range []int{30, 100, 300} {
		b.Run(fmt.Sprint(turns, " turns"), func(b *testing.B) {
			s, checkpoints := newSaver(b, nil), make([]Checkpoint, 2000)
			for i := range checkpoints {
				checkpoints[i] = checkpointWith(turns)
			}
			for b.Loop() {
				s.SetCheckpoints(checkpoints)
				if err := s.writeJournal(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(len(encode(s.inProgress))), "bytes")
		})
	}
}
