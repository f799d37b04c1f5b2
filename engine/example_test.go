package engine_test

import (
	"fmt"
	"log"

	"arcade.example/snake/engine"
)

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
