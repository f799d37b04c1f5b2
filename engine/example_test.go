package engine_test

import (
	"encoding/json"
	"fmt"
	"log"

	"arcade.example/snake/engine"
)

// These examples use every Go name that docs/commands.md shows, and so keep them from changing.

func ExampleSnakeGame() {
	game, err := engine.NewSnakeGame(3, 2, [][2]int{{1, 2}, {0, 1}})
	if err != nil {
		log.Fatal(err)
	}
	for _, direction := range []engine.Direction("RDRULU") {
		score, err := game.Move(direction)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Print(score, " ")
	}
	// Output: 0 0 1 1 2 -1
}

func ExampleRecord_Score() {
	const printedByReplay = `{"run":14,"rules":2,"mode":"classic","seed":"14557652540652826649",
		"turns":[{"tick":1,"direction":"D"},{"tick":8,"direction":"L"}],"last_tick":13,"end":"quit"}`
	var record engine.Record
	if err := json.Unmarshal([]byte(printedByReplay), &record); err != nil {
		log.Fatal(err)
	}
	score, err := record.Score()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(score)
	// Output: 1
}
