package world

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

var botKinds = strings.Fields("asp boa cobra krait mamba adder viper racer taipan python garter habu")

// botName follows from the bot's snake, so no two on the field have the same.
func botName(id engine.SnakeID) string {
	return fmt.Sprint(game.BotPrefix, botKinds[int(id)%len(botKinds)], int(id)/len(botKinds)+1)
}

// botTurn looks a little way down each open line, so it costs the same in any crowd. It does not see a trap coming.
func botTurn(field *engine.World, id engine.SnakeID, random *rand.Rand) engine.Direction {
	const (
		sight = 8
		// A bot loses its liking for going straight one tick in wanderTicks.
		wanderTicks = 25
	)
	snake := field.Snake(id)
	choice, best := engine.Straight, math.MinInt
	for _, d := range [...]engine.Direction{engine.Up, engine.Down, engine.Left, engine.Right} {
		if d != snake.Heading() && !d.Crosses(snake.Heading()) {
			continue
		}
		value, p := 0, snake.Head()
		for nearness := sight; nearness > 0; nearness-- {
			p = p.Toward(d)
			if cell := field.At(p); cell.Snake() != 0 {
				value -= nearness * nearness * nearness / sight
				break
			} else if cell.Food() {
				value += 2 * nearness
			}
		}
		if d == snake.Heading() && random.IntN(wanderTicks) > 0 {
			value += 2
		}
		value = 2*value + random.IntN(2)
		if value > best {
			choice, best = d, value
		}
	}
	return choice
}
