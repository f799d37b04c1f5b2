package cli

import (
	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

func (t *tree) contests() *cobra.Command {
	var rows int
	cmd := t.command("contests", "List contests, the latest first", 0, 0, func(c call) error {
		contests, err := c.node.Contests.List(c.ctx, c.Actor, rows)
		if err != nil {
			return err
		}
		const header = "CONTEST\tMODE\tSTATE\tSTARTS (zone)\tENDS (zone)\tPLAYERS\tFIRST"
		return list(c, "contests", contests, "There has been no contest yet.", header, func(s db.ContestResult) row {
			return row{s.Name, s.Mode, s.State, s.Starts, s.Ends, s.Players, orDash(wording.ContestLeaders(s))}
		})
	})
	limitFlag(cmd, &rows, pageSize)
	return withJSON(cmd)
}

func (t *tree) contest() *cobra.Command {
	return t.command("contest NAME", "Play in a contest", 1, 1, func(c call) error {
		contest, err := c.node.Contests.FindRunning(c.ctx, c.args[0], c.zone())
		if err != nil {
			return err
		}
		return c.open(func(s Screens) error { return s.Play(contest.Mode, &contest) })
	})
}
