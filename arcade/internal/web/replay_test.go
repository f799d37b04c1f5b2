package web

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/versus"
)

// The match has several rounds, so its snakes move, grow, die and are placed anew.
func TestAReplaysTrailsGiveBackEveryFrame(t *testing.T) {
	var pinned struct{ Record versus.Record }
	data, err := os.ReadFile("../game/versus/testdata/rules2.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &pinned); err != nil {
		t.Fatal(err)
	}
	recording := versus.NewRecording(pinned.Record, make([]string, pinned.Record.Size))
	r := replayOf(recording, "", "")

	var apples []int
	for want := range game.EveryFrame(recording) {
		got := r.Frames[recording.Position()]
		if got.Apples != nil {
			apples = got.Apples
		}
		if !slices.Equal(apples, r.Board.cells(want.Food)) {
			t.Fatalf("frame %d has apples %v, want %v", recording.Position(), apples, want.Food)
		}
		for i, snake := range got.Snakes {
			body := slices.Clone(r.Trails[i][snake.End-snake.Length : snake.End])
			slices.Reverse(body)
			if !slices.Equal(body, r.Board.cells(want.Snakes[i].Body)) {
				t.Fatalf("frame %d has snake %d on %v, want %v", recording.Position(), i, body, want.Snakes[i].Body)
			}
		}
	}
	if len(r.Trails[0]) > 2*len(r.Frames) {
		t.Errorf("a trail has %d cells for %d frames", len(r.Trails[0]), len(r.Frames))
	}
}
