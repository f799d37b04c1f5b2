package versus

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// brawl plays a match of three people who steer at random and may leave, with three bots.
func brawl(t *testing.T, seed uint64) (result Result) {
	synctest.Test(t, func(t *testing.T) {
		results, random := make(chan Result, 1), rand.New(rand.NewPCG(seed, 0))
		rooms := Rooms{Seeds: rand.NewPCG(1, 2).Uint64, OnStart: atEnd(func(r Result) { results <- r })}
		people := []*Member{join(t, &rooms, "ABC", "ann"), join(t, &rooms, "ABC", "bob"), join(t, &rooms, "ABC", "cat")}
		for range 3 {
			people[0].AddBot()
		}
		for _, m := range people {
			m.Ready()
		}
		for ; len(results) == 0; time.Sleep(170 * time.Millisecond) {
			if i := random.IntN(len(people)); random.IntN(90) == 0 {
				people[i].Leave()
				people = slices.Delete(people, i, i+1)
			} else {
				people[i].Steer(directions[random.IntN(4)], solo.Marker{})
			}
		}
		result = <-results
	})
	return result
}

func resultsOf(f *Frame) (results []db.SeatResult) {
	for seat := range f.Seats {
		results = append(results, f.Result(seat))
	}
	return results
}

func TestAStoredMatchReplaysToItsResult(t *testing.T) {
	for seed := range uint64(12) {
		live := brawl(t, seed)
		record, err := Decode(live.Record.Encode())
		if err != nil {
			t.Fatal(err)
		}
		replayed := record.Result()
		if !slices.Equal(resultsOf(replayed), resultsOf(live.Frame)) || replayed.Winner != live.Winner ||
			!slices.Equal(replayed.Arena.Food(), live.Arena.Food()) {
			t.Fatalf("played to %v, and replayed to %v: %+v", resultsOf(live.Frame), resultsOf(replayed), record)
		}
		for seat, s := range live.Seats {
			if last := live.Standings()[len(live.Seats)-1]; s.Gone && live.Place(seat) != live.Place(last) {
				t.Errorf("seat %d left, and has place %d", seat, live.Place(seat))
			}
		}
	}
}

// If this fails, stored matches no longer replay. Mend the code, never the file.
func TestAPinnedMatchNeverChanges(t *testing.T) {
	var pinned struct {
		Record  Record
		Results []db.SeatResult
	}
	data, err := os.ReadFile("testdata/rules2.json")
	if err = errors.Join(err, json.Unmarshal(data, &pinned)); err != nil {
		t.Fatal(err)
	}
	if got := resultsOf(pinned.Record.Result()); !slices.Equal(got, pinned.Results) {
		t.Errorf("it replays to %v, want %v", got, pinned.Results)
	}
}

func TestADamagedRecordIsRefused(t *testing.T) {
	for name, damage := range map[string]func(*Record){
		"no rounds":    func(r *Record) { r.Rounds = nil },
		"seven seats":  func(r *Record) { r.Size = 7 },
		"a stray seat": func(r *Record) { r.Rounds[0].Leaves = []Leave{{Seat: 2}} },
		"older rules":  func(r *Record) { r.Rules = 1 },
		"newer rules":  func(r *Record) { r.Rules = engine.Rules + 1 },
	} {
		record := Record{Rules: engine.Rules, Size: 2, Rounds: []Round{{Turns: make([]solo.TurnQueue, 2)}}}
		if _, err := Decode(record.Encode()); err != nil {
			t.Fatal(err)
		}
		damage(&record)
		if _, err := Decode(record.Encode()); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}
