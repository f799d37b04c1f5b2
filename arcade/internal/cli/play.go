package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

func (t *tree) play() *cobra.Command {
	var names []string
	for _, mode := range engine.Modes() {
		names = append(names, string(mode))
	}
	names = append(names, string(game.Practice))
	var day db.Day
	cmd := t.command("play [MODE]", "Go straight to the board: "+joined(names), 0, 1, func(c call) error {
		name := cmp.Or(c.optionalArg(), string(engine.Classic))
		chosen, err := parseChoice(name, names)
		switch mode := engine.Mode(chosen); {
		case err != nil:
			return Usage("there is no mode %q: %v", name, err)
		case day != 0 && mode != engine.Daily:
			return Usage("--date goes with `play daily`")
		case day != 0:
			return c.open(func(s Screens) error { return s.PlayMaze(day) })
		case chosen == string(game.Practice):
			return c.open(Screens.Practise)
		default:
			return c.open(func(s Screens) error { return s.Play(mode, nil) })
		}
	})
	dateFlag(cmd, &day, "with daily, the maze of that day, as in 2026-12-01. A past one is unranked")
	return cmd
}
