package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/plaintext"
	"arcade.example/snake/engine"
)

// Sim returns the command that plays the scripted game.
func Sim() *cobra.Command {
	var (
		width, height int
		food          string
	)
	cmd := &cobra.Command{
		Use: "sim MOVES", Short: "Play the scripted game, printing the score after each move", Args: Arguments(1, unlimited),
		Example: "  arcade sim --width 3 --height 2 --food '[[1,2],[0,1]]' RDRULU",
		RunE: func(cmd *cobra.Command, args []string) error {
			pieces, err := parseFood(food)
			if err != nil {
				return err
			}
			game, err := engine.NewSnakeGame(width, height, pieces)
			if err != nil {
				return usageError{err}
			}
			moves, err := parseMoves(strings.Join(args, " "))
			if err != nil {
				return err
			}
			out := bufio.NewWriter(cmd.OutOrStdout())
			for _, move := range moves {
				score, _ := game.Move(move) // Move fails only for what is not a direction.
				fmt.Fprintln(out, score)
			}
			return out.Flush()
		},
	}
	cmd.Flags().IntVar(&width, "width", engine.Side, "columns")
	cmd.Flags().IntVar(&height, "height", engine.Side, "rows")
	cmd.Flags().StringVar(&food, "food", "[]", "a JSON list of [row, column], in the order that they appear")
	return cmd
}

func parseFood(text string) ([][2]int, error) {
	// Decoding into arrays would silently cut or pad a piece, and make 0 of null.
	var lists [][]*int
	if err := json.Unmarshal([]byte(plaintext.Clean(text)), &lists); err != nil {
		return nil, Usage("--food is not a list like [[1,2],[0,1]]: %v", err)
	}
	pieces := make([][2]int, len(lists))
	for i, piece := range lists {
		if len(piece) != 2 || piece[0] == nil || piece[1] == nil {
			return nil, Usage("--food: piece %d is not two numbers, [row, column]", i+1)
		}
		pieces[i] = [2]int{*piece[0], *piece[1]}
	}
	return pieces, nil
}

// betweenMoves matches the separators that a pasted list, file or JSON array has around its letters.
var betweenMoves = regexp.MustCompile(`[\s\p{Z}\x{feff},;'"\[\]]`)

func parseMoves(text string) ([]engine.Direction, error) {
	letters := strings.Split(strings.ToUpper(betweenMoves.ReplaceAllString(text, "")), "")
	moves := make([]engine.Direction, len(letters))
	for i, letter := range letters {
		if err := moves[i].UnmarshalText([]byte(letter)); err != nil {
			return nil, Usage("move %d: %v", i+1, err)
		}
	}
	return moves, nil
}
